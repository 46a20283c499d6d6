package io.tenon.sandbox;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;

/** Waits for something that another thread or process brings about. */
public final class Waiting {
  private static final long PAUSE_MILLIS = 25;

  /** A question that is asked until the answer is yes. */
  public interface Condition {
    boolean holds() throws IOException;
  }

  private Waiting() {}

  /** Returns false if the time ran out first. */
  public static boolean until(Condition condition, Duration limit) throws IOException {
    long start = System.nanoTime();
    while (!condition.holds()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        return false;
      }
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for a server");
      }
    }
    return true;
  }
}
