/** The ingest job, which turns text files into an Avro table and accounts for every row. */
package io.tenon.jobs.ingest;
