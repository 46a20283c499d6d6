/**
 * From a file's bytes to rows of cells: compression, charset, delimiters, and where to cut a file.
 */
package io.tenon.jobs.ingest.text;
