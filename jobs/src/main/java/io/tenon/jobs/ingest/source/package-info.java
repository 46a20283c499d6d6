/**
 * The data rows of a user's files: the flags that say how to read them, and the checks of a header.
 */
package io.tenon.jobs.ingest.source;
