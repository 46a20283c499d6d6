/** Rows as their Avro bytes: finding, reading and writing columns without building records. */
package io.tenon.jobs.row;
