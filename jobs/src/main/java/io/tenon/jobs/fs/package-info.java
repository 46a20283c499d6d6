/** What Tenon needs of file systems beyond Hadoop's defaults: speed locally, and strict renames. */
package io.tenon.jobs.fs;
