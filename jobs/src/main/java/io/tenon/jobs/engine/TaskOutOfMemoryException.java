package io.tenon.jobs.engine;

import io.tenon.jobs.error.RunFailedException;

/** A task ran out of heap. A job that has a leaner way to its result can still try that. */
public final class TaskOutOfMemoryException extends RunFailedException {
  static final String MESSAGE =
      "A task ran out of memory. Give it more heap: with TENON_JAVA_OPTS=-Xmx... locally, or with -D mapreduce.map.memory.mb and mapreduce.reduce.memory.mb on a cluster.";

  TaskOutOfMemoryException() {
    super(MESSAGE);
  }
}
