/** Completion for shells and editors, made from the commands' own flags. */
package io.tenon.cli.help;
