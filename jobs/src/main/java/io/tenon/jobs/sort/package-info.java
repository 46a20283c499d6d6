/** The {@code sort} job: rows in groups, in order within each. */
package io.tenon.jobs.sort;
