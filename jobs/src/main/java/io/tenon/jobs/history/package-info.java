/** The job that keeps every version of each key's row with the days on which it was valid. */
package io.tenon.jobs.history;
