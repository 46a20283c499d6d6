package io.tenon.compiler.importer;

import io.tenon.jobs.period.Grain;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the times that a coordinator's expressions name in its first run. All are in UTC, as in
 * Oozie.
 */
record RunTimes(FoundCoordinator coordinator) {
  /** A text that holds a time. {@code template} has a place for it, written {@code {…:pattern}}. */
  record Named(LocalDateTime time, String template) {}

  /** Stands for the grain in a {@link Named#template}. */
  static final String GRAIN = "\u0001";

  private static final Pattern FORMATTED =
      Pattern.compile("\\$\\{coord:formatTime\\((.*), ?(['\"])(.*)\\2\\)}");
  private static final Pattern OFFSET =
      Pattern.compile("coord:dateOffset\\((.*),(-?\\d{1,6}),'(MINUTE|HOUR|DAY|MONTH|YEAR)'\\)");
  private static final Pattern IN_ZONE = Pattern.compile("coord:dateTzOffset\\((.*),'([^']*)'\\)");
  private static final Pattern EVENT =
      Pattern.compile("\\$\\{coord:data(?:In|Out)\\(['\"](.*)['\"]\\)}");
  private static final Pattern CURRENT = Pattern.compile("\\$\\{coord:current\\((-?\\d{1,4})\\)}");
  private static final Pattern CRON =
      Pattern.compile(
          "([0-5]?\\d) (?:\\* [*?] \\* [*?]|([01]?\\d|2[0-3]) (?:[*?] \\* [*?]|[*?] \\* ([1-7])|([1-9]|1\\d|2[0-8]) \\* [*?]))");
  private static final Map<String, Grain> FREQUENCIES =
      Map.of(
          "60",
          Grain.HOUR,
          "${coord:minutes(60)}",
          Grain.HOUR,
          "${coord:hours(1)}",
          Grain.HOUR,
          "1440",
          Grain.DAY,
          "${coord:hours(24)}",
          Grain.DAY,
          "${coord:days(1)}",
          Grain.DAY,
          "10080",
          Grain.WEEK,
          "${coord:days(7)}",
          Grain.WEEK,
          "${coord:months(1)}",
          Grain.MONTH);

  Optional<Grain> grain() {
    return grain(coordinator.field("frequency"));
  }

  /** When the first run is due. Hue may leave the Z out. */
  Optional<LocalDateTime> first() {
    Matcher cron = CRON.matcher(coordinator.field("frequency"));
    Optional<LocalDateTime> start = time(coordinator.field("start"));
    if (start.isEmpty() || !cron.matches()) {
      return start;
    }
    return Stream.iterate(
            start.get().withMinute(Integer.parseInt(cron.group(1))), time -> time.plusHours(1))
        .filter(
            time ->
                !time.isBefore(start.get())
                    && is(cron.group(2), time.getHour())
                    && is(cron.group(3), time.getDayOfWeek().getValue() % 7 + 1)
                    && is(cron.group(4), time.getDayOfMonth()))
        .findFirst();
  }

  private static boolean is(@Nullable String field, int value) {
    return field == null || Integer.parseInt(field) == value;
  }

  /**
   * What a value that the coordinator passes comes to, if it is a time or a dataset's one folder.
   */
  Optional<Named> named(String expression) {
    Matcher formatted = FORMATTED.matcher(expression);
    if (formatted.matches()) {
      return evaluate(formatted.group(1).replace('"', '\'').replace(" ", ""))
          .map(time -> new Named(time, "{" + GRAIN + ":" + formatted.group(3) + "}"));
    }
    Matcher event = EVENT.matcher(expression);
    return !event.matches()
        ? Optional.empty()
        : coordinator.events().stream()
            .filter(each -> each.name().equals(event.group(1)))
            .findFirst()
            .flatMap(this::folder);
  }

  private Optional<Named> folder(FoundCoordinator.Event event) {
    Matcher current = CURRENT.matcher(event.instance().replace(" ", ""));
    Optional<LocalDateTime> initial = time(coordinator.filled(event.initial()));
    if (!current.matches()
        || initial.isEmpty()
        || first().isEmpty()
        || grain().isEmpty()
        || !grain().equals(grain(coordinator.filled(event.frequency())))) {
      return Optional.empty();
    }
    ChronoUnit unit = ChronoUnit.valueOf(grain().get().name() + "S");
    LocalDateTime time =
        initial
            .get()
            .plus(
                unit.between(initial.get(), first().get()) + Integer.parseInt(current.group(1)),
                unit);
    String uri = coordinator.filled(event.uri().replace("${nameNode}", ""));
    for (Map.Entry<String, String> field :
        Map.of("YEAR", "yyyy", "MONTH", "MM", "DAY", "dd", "HOUR", "HH").entrySet()) {
      uri = uri.replace("${" + field.getKey() + "}", "{" + GRAIN + ":" + field.getValue() + "}");
    }
    return uri.contains("${") ? Optional.empty() : Optional.of(new Named(time, uri));
  }

  private Optional<LocalDateTime> evaluate(String call) {
    Matcher offset = OFFSET.matcher(call);
    if (offset.matches()) {
      return evaluate(offset.group(1))
          .map(
              time ->
                  time.plus(
                      Integer.parseInt(offset.group(2)),
                      ChronoUnit.valueOf(offset.group(3) + "S")));
    }
    Matcher zone = IN_ZONE.matcher(call);
    if (zone.matches() && ZoneId.getAvailableZoneIds().contains(zone.group(2))) {
      return evaluate(zone.group(1))
          .map(
              time ->
                  LocalDateTime.ofInstant(
                      time.toInstant(ZoneOffset.UTC), ZoneId.of(zone.group(2))));
    }
    return call.equals("coord:nominalTime()") ? first() : Optional.empty();
  }

  private static Optional<Grain> grain(String frequency) {
    Matcher cron = CRON.matcher(frequency);
    if (!cron.matches()) {
      return Optional.ofNullable(FREQUENCIES.get(frequency.replace(" ", "")));
    }
    return Optional.of(
        cron.group(4) != null
            ? Grain.MONTH
            : cron.group(3) != null ? Grain.WEEK : cron.group(2) != null ? Grain.DAY : Grain.HOUR);
  }

  private static Optional<LocalDateTime> time(String text) {
    try {
      return Optional.of(LocalDateTime.parse(text.replace("Z", "")));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
