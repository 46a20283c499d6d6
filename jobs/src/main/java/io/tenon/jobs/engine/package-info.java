/** Runs stages as MapReduce jobs: splits, tasks, the cache, committed output and failures. */
package io.tenon.jobs.engine;
