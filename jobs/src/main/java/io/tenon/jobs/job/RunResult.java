package io.tenon.jobs.job;

import io.tenon.jobs.table.Manifest;
import java.util.Optional;

/**
 * How a call ended, when it did not fail.
 *
 * @param manifest of what the output holds now, unless the call was only explained
 */
public record RunResult(Kind kind, Optional<Manifest> manifest) {
  /** What was done. */
  public enum Kind {
    PUBLISHED,
    SKIPPED,
    EXPLAINED
  }
}
