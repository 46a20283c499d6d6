/** How the names in a header become Avro names, and find their fields in a schema. */
package io.tenon.jobs.ingest.name;
