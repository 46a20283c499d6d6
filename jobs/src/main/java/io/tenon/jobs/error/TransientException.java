package io.tenon.jobs.error;

/** The trouble of one server or one node, which a task's next attempt may not meet. */
public final class TransientException extends RunFailedException {
  public TransientException(String message, Throwable cause) {
    super(message, cause);
  }
}
