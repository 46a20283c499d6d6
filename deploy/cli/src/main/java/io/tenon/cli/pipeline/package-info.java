/** The commands that run a pipeline on this machine, compile it, and tell how its days stand. */
package io.tenon.cli.pipeline;
