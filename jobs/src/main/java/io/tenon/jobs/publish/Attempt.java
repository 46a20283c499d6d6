package io.tenon.jobs.publish;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run's try at an output: the content of {@code attempt.json}.
 *
 * @param lease how long its lock outlives its last heartbeat
 * @param message why it failed, or empty
 */
public record Attempt(
    String runId,
    State state,
    Holder holder,
    Duration lease,
    Instant startedAt,
    @Nullable Instant finishedAt,
    String message) {
  /** How far an attempt has come. One that found its output up to date has succeeded. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED
  }

  Attempt ended(State outcome, String why) {
    return new Attempt(runId, outcome, holder, lease, startedAt, Instant.now(), why);
  }

  /** Who this is, for someone who waits. */
  public String describe() {
    return "run " + runId + " (" + holder.describe() + ")";
  }
}
