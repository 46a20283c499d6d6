package io.tenon.jobs.error;

/** A server that did not answer in time. It may answer a task's next attempt. */
public final class NoAnswerException extends RunFailedException {
  public NoAnswerException(String message, Throwable cause) {
    super(message, cause);
  }
}
