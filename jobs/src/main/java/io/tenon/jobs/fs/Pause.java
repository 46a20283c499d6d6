package io.tenon.jobs.fs;

import java.io.InterruptedIOException;
import java.time.Duration;

/** Waits between looks at a file system: briefly at first, then for up to a second. */
public final class Pause {
  private static final long LONGEST_MILLIS = 1000;

  private final long started = System.nanoTime();
  private final Duration limit;
  private long millis = 2;

  public Pause(Duration limit) {
    this.limit = limit;
  }

  /** Sleeps and returns true, or returns false if the time is up. */
  public boolean again() throws InterruptedIOException {
    if (Duration.ofNanos(System.nanoTime() - started).compareTo(limit) >= 0) {
      return false;
    }
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting");
    }
    millis = Math.min(LONGEST_MILLIS, millis + millis / 2);
    return true;
  }
}
