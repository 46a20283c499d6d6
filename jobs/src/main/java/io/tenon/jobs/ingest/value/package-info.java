/**
 * From the characters of one cell to its Avro bytes, in the spellings that people and exports use.
 */
package io.tenon.jobs.ingest.value;
