/** Drafts a schema that loses nothing, from every row of the input. */
package io.tenon.jobs.ingest.infer;
