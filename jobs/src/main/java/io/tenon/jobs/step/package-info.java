/** Runs a job as one step of a pipeline, in the same way locally and under Oozie. */
package io.tenon.jobs.step;
