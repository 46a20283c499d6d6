package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Schedule;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Tells Oozie which period a run builds. Its own days are those of UTC, and a run's time in UTC
 * moves when clocks change. So a day is counted from a fixed number of hours before the run, chosen
 * to be some twelve hours from any boundary.
 */
public final class PeriodClock {
  static final DateTimeFormatter OOZIE_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final int HALF_DAY = 12;

  private final Schedule schedule;

  PeriodClock(Schedule schedule) {
    this.schedule = schedule;
  }

  /** Unlike a number of minutes, days and months keep to the local time when clocks change. */
  static String frequency(Grain grain) {
    return "${coord:" + unit(grain) + "(" + units(grain) + ")}";
  }

  /** What Oozie counts a grain in. */
  public static String unit(Grain grain) {
    return (grain == Grain.WEEK ? Grain.DAY : grain) + "s";
  }

  public static int units(Grain grain) {
    return grain == Grain.WEEK ? 7 : 1;
  }

  /** The expression for the period that a run builds. */
  public String period() {
    return naming(schedule.first(), "coord:nominalTime()");
  }

  /**
   * The expression for the period of the run that is due at {@code time}, among periods that name
   * the schedule's first one {@code first}.
   */
  String naming(Period first, String time) {
    Grain grain = first.grain();
    String form = "${coord:formatTime(coord:dateOffset(%s, %s, '%s'), %s)}";
    if (grain == Grain.HOUR) {
      return form.formatted(
          time, -sinceNamed(first.start()).toMinutes(), "MINUTE", '"' + grain.pattern() + '"');
    }
    LocalDateTime day = grain == Grain.MONTH ? first.plus(1).start().minusDays(1) : first.start();
    return form.formatted(
        time, HALF_DAY - sinceNamed(day).toHours(), "HOUR", "'" + grain.pattern() + "'");
  }

  /**
   * The runs as a cron line, which Oozie reads in UTC. No plain line names a month's last day, so
   * such a run moves to the midnight after it.
   */
  public String cron() {
    OffsetDateTime due = schedule.nominalTime(schedule.first()).atOffset(ZoneOffset.UTC);
    String time = due.getMinute() + " " + due.getHour();
    return switch (schedule.grain()) {
      case HOUR -> due.getMinute() + " * * * *";
      case DAY -> time + " * * *";
      case WEEK -> time + " * * " + (due.getDayOfWeek().getValue() % 7 + 1);
      case MONTH -> (due.getDayOfMonth() > 2 ? "0 0 1" : time + " " + due.getDayOfMonth()) + " * *";
    };
  }

  /** As {@link #period}, for the runs of {@link #cron}. */
  public String periodUnderCron() {
    return schedule.grain() == Grain.MONTH
        ? "${coord:formatTime(coord:dateOffset(coord:nominalTime(), -15, 'DAY'), 'yyyy-MM')}"
        : period();
  }

  /** The hour in UTC that lies furthest from the runs. */
  int quietHour() {
    long hoursToRun = sinceNamed(schedule.first().plus(1).start().minusDays(1)).toHours();
    return (int) (Math.max(0, hoursToRun - HALF_DAY) % 24);
  }

  /** A coordinator's start, if {@code period} is the first that it builds. */
  public String start(Period period) {
    return OOZIE_TIME.format(schedule.nominalTime(period));
  }

  /** A coordinator's end, if {@code period} is the last that it builds. */
  public String end(Period period) {
    return OOZIE_TIME.format(
        schedule
            .nominalTime(period)
            .plus(
                period.grain() == Grain.HOUR
                    ? Duration.ofMinutes(30)
                    : Duration.ofHours(HALF_DAY)));
  }

  /** From the time that has this name in UTC to the first run. */
  private Duration sinceNamed(LocalDateTime name) {
    return Duration.between(name.toInstant(ZoneOffset.UTC), schedule.nominalTime(schedule.first()));
  }
}
