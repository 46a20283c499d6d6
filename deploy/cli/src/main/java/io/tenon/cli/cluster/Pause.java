package io.tenon.cli.cluster;

import io.tenon.jobs.error.RunFailedException;

/** The wait between two questions to a server. */
public final class Pause {
  private Pause() {}

  public static void forMillis(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("Interrupted. Jobs that were submitted carry on.", interrupted);
    }
  }
}
