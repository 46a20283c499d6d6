package io.tenon.jobs.error;

import org.jspecify.annotations.Nullable;

/** A run that could not give a right result, bad rows and damaged files included. */
public class RunFailedException extends TenonException {
  public RunFailedException(String message) {
    super(message, null);
  }

  public RunFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitCode() {
    return 1;
  }
}
