/** The {@code tenon} command. */
package io.tenon.cli;
