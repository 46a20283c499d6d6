/** The job that counts, sums and averages groups of rows, combining them in the mappers first. */
package io.tenon.jobs.aggregate;
