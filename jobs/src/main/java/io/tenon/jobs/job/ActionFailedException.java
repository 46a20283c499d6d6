package io.tenon.jobs.job;

import io.tenon.jobs.error.RunFailedException;

/** The failure of an Oozie action, with a message short enough for Oozie and Hue to show whole. */
public final class ActionFailedException extends RunFailedException {
  /** Takes what {@link Failures#forOozie} takes. The cause keeps its message in full. */
  public ActionFailedException(String what, Throwable cause, String rerun) {
    super(
        Failures.forOozie(what, String.valueOf(Failures.explain(cause).getMessage()), rerun),
        cause);
  }
}
