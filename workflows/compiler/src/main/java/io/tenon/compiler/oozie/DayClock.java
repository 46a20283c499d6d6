package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Schedule;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Tells Oozie which day a run builds. Its own days are those of UTC, and a run's time in UTC moves
 * when clocks change. So days and dataset instances are both counted from a fixed number of hours
 * before the run, chosen to be some twelve hours from any boundary.
 */
public final class DayClock {
  private static final DateTimeFormatter OOZIE_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final int HALF_DAY = 12;

  private final Schedule schedule;

  /** From the start of the first day in UTC to its run. */
  private final long hoursToRun;

  DayClock(Schedule schedule) {
    this.schedule = schedule;
    LocalDate first = schedule.firstDay();
    hoursToRun =
        Duration.between(
                first.atStartOfDay(ZoneOffset.UTC).toInstant(), schedule.nominalTime(first))
            .toHours();
  }

  /** The expression for the day that a run builds. */
  public String day() {
    return "${coord:formatTime(coord:dateOffset(coord:nominalTime(), %s, 'HOUR'), 'yyyy-MM-dd')}"
        .formatted(HALF_DAY - hoursToRun);
  }

  /**
   * The first instance of a daily dataset in UTC, if days before {@code first} are not waited for.
   */
  public String initialInstance(LocalDate first) {
    return OOZIE_TIME.format(
        first.atTime((int) (hoursToInstance() % 24), 0).toInstant(ZoneOffset.UTC));
  }

  /** The expression for a dataset's instance, so many days before the one being built. */
  public String instance(int daysBefore) {
    return "${coord:current(" + (-hoursToInstance() / 24 - daysBefore) + ")}";
  }

  /** A coordinator's start, if {@code day} is the first that it builds. */
  public String start(LocalDate day) {
    return OOZIE_TIME.format(schedule.nominalTime(day));
  }

  /** A coordinator's end, if {@code day} is the last that it builds. */
  public String end(LocalDate day) {
    return OOZIE_TIME.format(schedule.nominalTime(day).plus(Duration.ofHours(HALF_DAY)));
  }

  private long hoursToInstance() {
    return Math.max(0, hoursToRun - HALF_DAY);
  }
}
