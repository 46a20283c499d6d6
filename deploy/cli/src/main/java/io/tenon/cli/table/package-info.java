/** The commands that look at data and change nothing: cat and schema. */
package io.tenon.cli.table;
