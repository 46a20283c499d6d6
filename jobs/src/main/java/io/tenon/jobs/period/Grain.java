package io.tenon.jobs.period;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The length of a period, from the finest on. */
public enum Grain {
  HOUR(ChronoUnit.HOURS, "hourly", "yyyy-MM-dd'T'HH"),
  DAY(ChronoUnit.DAYS, "daily", "yyyy-MM-dd"),
  WEEK(ChronoUnit.WEEKS, "weekly", "yyyy-MM-dd"),
  MONTH(ChronoUnit.MONTHS, "monthly", "yyyy-MM");

  final ChronoUnit unit;
  private final String adjective;
  private final String pattern;

  Grain(ChronoUnit unit, String adjective, String pattern) {
    this.unit = unit;
    this.adjective = adjective;
    this.pattern = pattern;
  }

  /** The grain of that name, in any letter case. */
  public static Optional<Grain> named(String word) {
    return Stream.of(values()).filter(grain -> grain.name().equalsIgnoreCase(word)).findFirst();
  }

  public String adjective() {
    return adjective;
  }

  /** How a period of this grain is named. */
  public String pattern() {
    return pattern;
  }

  public boolean isFinerThan(Grain other) {
    return compareTo(other) < 0;
  }

  /** Such as "a day" or "an hour". */
  public String one() {
    return (this == HOUR ? "an " : "a ") + this;
  }

  /** Such as "1 day" or "3 hours". */
  public String count(long number) {
    return number + " " + this + (number == 1 ? "" : "s");
  }

  LocalDateTime floor(LocalDateTime time) {
    return switch (this) {
      case HOUR, DAY -> time.truncatedTo(unit);
      case WEEK -> time.toLocalDate().with(DayOfWeek.MONDAY).atStartOfDay();
      case MONTH -> time.toLocalDate().withDayOfMonth(1).atStartOfDay();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
