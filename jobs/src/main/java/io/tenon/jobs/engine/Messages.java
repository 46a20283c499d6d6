package io.tenon.jobs.engine;

/** Where a job's words for the user go. Results never pass through here. */
public interface Messages {
  /** Prints one line. */
  void say(String line);

  /** Shows how far some work is, from 0 to 1, where that can be drawn over. 1 takes it away. */
  default void progress(String work, double fraction) {}
}
