/** What every job has in common: its flags, its inputs, its plan, and the run that publishes it. */
package io.tenon.jobs.job;
