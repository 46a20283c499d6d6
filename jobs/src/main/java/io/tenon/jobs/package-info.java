/** Everything that runs on a cluster. {@link io.tenon.jobs.Jobs} lists the jobs. */
package io.tenon.jobs;
