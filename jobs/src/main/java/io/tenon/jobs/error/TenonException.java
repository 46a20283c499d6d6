package io.tenon.jobs.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user, and is shown without a stack trace. */
public abstract class TenonException extends RuntimeException {
  TenonException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The status with which the {@code tenon} command exits. */
  public abstract int exitCode();
}
