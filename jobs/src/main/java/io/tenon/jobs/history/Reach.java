package io.tenon.jobs.history;

import java.io.Serializable;
import java.util.Collections;

/**
 * The span of days in which a revision can change anything, as days since 1970. A stored version
 * that does not even touch it stays as it is, and need not be shuffled.
 */
record Reach(long first, long last) implements Serializable {
  static final Reach EVERYTHING = new Reach(Long.MIN_VALUE, Long.MAX_VALUE);

  /** A snapshot counts until the next one. What a delta says can carry on for ever. */
  static Reach of(Revision revision) {
    if (revision.applying().isEmpty()
        || !revision.stored().equals(revision.layout().tableSchema())) {
      return EVERYTHING;
    }
    return new Reach(
        Collections.min(revision.applying()).toEpochDay(),
        revision.rules().mode() == Rules.Mode.DELTA
            ? Long.MAX_VALUE
            : Collections.max(revision.probes()).toEpochDay());
  }

  boolean touches(long validFrom, long validTo) {
    return validFrom <= last && validTo >= first;
  }
}
