package io.tenon.jobs.error;

import org.jspecify.annotations.Nullable;

/** A mistake that the flags and schemas alone show. */
public class WrongCallException extends TenonException {
  public WrongCallException(String message) {
    super(message, null);
  }

  public WrongCallException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitCode() {
    return 2;
  }
}
