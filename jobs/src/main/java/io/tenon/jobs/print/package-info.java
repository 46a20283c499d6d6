/** Rows as text: an aligned table for people, CSV and JSON Lines for programs. */
package io.tenon.jobs.print;
