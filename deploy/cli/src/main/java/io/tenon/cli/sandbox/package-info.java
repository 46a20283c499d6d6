/** The servers that Tenon runs on this machine: the sandbox, and the HBase of local runs. */
package io.tenon.cli.sandbox;
