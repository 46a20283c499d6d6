package io.tenon.jobs.ingest.value;

import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of how values are written. An empty pattern is one that was not given.
 *
 * @param zone where timestamps without an offset were taken
 */
public record Spelling(
    DecimalMark decimalMark,
    String datePattern,
    String timePattern,
    String timestampPattern,
    @Nullable ZoneId zone)
    implements Serializable {
  /** What stands between a number's whole part and its fraction. */
  public enum DecimalMark {
    /** A point, but nobody said so: {@code 1,234} could be either reading. */
    UNSTATED,
    POINT,
    COMMA
  }

  /** The same, for numbers that JSON itself spells. */
  public Spelling withPoint() {
    return new Spelling(DecimalMark.POINT, datePattern, timePattern, timestampPattern, zone);
  }
}
