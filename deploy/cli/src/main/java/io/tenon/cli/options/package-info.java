/** The flags that the commands on pipelines share. */
package io.tenon.cli.options;
