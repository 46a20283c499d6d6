package io.tenon.jobs.engine;

import io.tenon.jobs.error.RunFailedException;

/** A stage for which YARN has started no master, and which its launcher can run instead. */
final class NotAdmittedException extends RunFailedException {
  NotAdmittedException(String message) {
    super(message);
  }
}
