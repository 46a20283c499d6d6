/** What every command shares: the terminal, the log file and the local Hadoop. */
package io.tenon.cli.console;
