package io.tenon.compiler.importer;

import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.oozie.SourceNotes;
import io.tenon.compiler.oozie.Workflow;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.step.StepCall;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys that say when a pipeline runs, and what its coordinator's values stand for. */
final class ImportedSchedule {
  private static final Pattern SHOULD_END =
      Pattern.compile("\\$\\{ *(\\d{1,4}) *\\* *(MINUTES|HOURS) *}");

  final Map<String, String> keys = new LinkedHashMap<>();

  /** For a workflow's parameter that depends on the period: how a pipeline file writes it. */
  final Map<String, String> dated = new HashMap<>();

  private final Notes notes;
  private Grain grain = Grain.DAY;

  ImportedSchedule(FoundWorkflow workflow, Optional<FoundCoordinator> coordinator, Notes notes) {
    this.notes = notes;
    Map<String, String> shared = workflow.shared();
    boolean tenons = shared.containsKey(StepCall.PIPELINE);
    if (tenons) {
      grain = Grain.named(shared.getOrDefault(StepCall.EVERY, "")).orElse(Grain.DAY);
      copy(shared, StepCall.EVERY, "every");
      copy(shared, StepCall.HOURS, "hours");
      copy(shared, StepCall.TIMEZONE, "timezone");
      copy(shared, StepCall.FIRST_DAY, "first-day");
      copy(shared, SourceNotes.RUN_AT, "run-at");
      dated.put("day", "{" + grain + "}");
    }
    if (coordinator.isPresent()) {
      read(coordinator.get(), tenons);
    } else {
      notes.add(
          "No scheduled coordinator was given, so any deadline or lookback is unknown"
              + (tenons ? "." : ", as is which parameter is the day."));
    }
    keys.remove("timezone", "UTC");
    keys.remove("every", Grain.DAY.toString());
    keys.remove("run-at", LocalTime.MIDNIGHT.toString());
    keys.remove("first-day", Schedule.NO_FIRST_DAY.toString());
  }

  private void read(FoundCoordinator coordinator, boolean tenons) {
    RunTimes times = new RunTimes(coordinator);
    Optional<Grain> found = times.grain().filter(its -> !tenons || its == grain);
    if (found.isEmpty()) {
      notes.leftOut(
          "The coordinator's frequency '" + coordinator.field("frequency") + "'",
          tenons
              ? "the workflow builds " + grain.one()
              : "a pipeline runs every hour, day, week or month");
      return;
    }
    grain = found.get();
    keys.put("every", grain.toString());
    String zone = tenons ? keys.getOrDefault("timezone", "UTC") : coordinator.field("timezone");
    if (!ZoneId.getAvailableZoneIds().contains(zone)
        || !zone.equals(coordinator.field("timezone"))) {
      notes.leftOut(
          "The coordinator's time zone '" + coordinator.field("timezone") + "'",
          tenons ? "the workflow has another" : "it is no zone's name");
    }
    ZoneId clock = ZoneId.getAvailableZoneIds().contains(zone) ? ZoneId.of(zone) : ZoneId.of("UTC");
    keys.put("timezone", clock.getId());
    Optional<LocalDateTime> first =
        times.first().map(time -> LocalDateTime.ofInstant(time.toInstant(ZoneOffset.UTC), clock));
    if (first.isEmpty() && !tenons) {
      notes.leftOut(
          "The coordinator's start '" + coordinator.field("start") + "'",
          "it is no time. Give the job.properties too");
    }
    // An hour's run may be due hours later, and a month's cron line may have moved it.
    first
        .filter(time -> !tenons || grain == Grain.DAY || grain == Grain.WEEK)
        .ifPresent(
            time ->
                keys.put(
                    "run-at",
                    (grain == Grain.HOUR ? time.withHour(0) : time).toLocalTime().toString()));
    if (!tenons) {
      first.ifPresent(time -> readPeriods(coordinator, times, time));
    }
    readDeadline(coordinator);
    copy(coordinator.passed(), Workflow.MEND_LAST, "lookback");
    keys.remove("lookback", "0");
    for (FoundCoordinator.Event event : coordinator.events()) {
      if (!tenons || !event.name().matches("in_\\d+_.*")) {
        notes.leftOut(
            "The coordinator's "
                + (event.isInput() ? "wait for " : "output event ")
                + event.name()
                + " ("
                + event.uri()
                + ")",
            event.isInput()
                ? "a pipeline waits for the ready flags of its steps' dated paths, and for nothing else"
                : "Oozie would delete it before a rerun");
      }
    }
  }

  /** Takes the first time that the coordinator passes as the name of the period. */
  private void readPeriods(FoundCoordinator coordinator, RunTimes times, LocalDateTime firstRun) {
    Map<String, RunTimes.Named> named = new LinkedHashMap<>();
    coordinator
        .passed()
        .forEach(
            (name, value) ->
                times.named(coordinator.filled(value)).ifPresent(time -> named.put(name, time)));
    LocalDateTime clock = grain == Grain.HOUR ? times.first().orElseThrow() : firstRun;
    Period ended = new Period(grain, clock).plus(-1);
    Period first =
        named.values().stream()
            .map(time -> new Period(grain, time.time()))
            .min(Comparator.comparing(period -> Math.abs(period.until(ended))))
            .orElse(ended);
    keys.put("first-day", first.day().toString());
    if (grain == Grain.HOUR) {
      keys.put("hours", "UTC");
    }
    if (!first.equals(ended)) {
      notes.add(
          "The coordinator's first run named %s. A pipeline's run at that time builds %s, the last %s that has ended."
              .formatted(first, ended, grain));
    }
    named.forEach(
        (name, time) -> {
          // Only its start has a week's or a month's name.
          if (first
                  .start()
                  .equals(
                      time.time()
                          .truncatedTo(grain == Grain.HOUR ? ChronoUnit.HOURS : ChronoUnit.DAYS))
              || (grain == Grain.MONTH
                  && !time.template().matches(".*:[^}]*d.*")
                  && first.equals(new Period(grain, time.time())))) {
            dated.put(
                name,
                time.template()
                    .replace(RunTimes.GRAIN, grain.toString())
                    .replace(":" + grain.pattern() + "}", "}"));
          }
        });
  }

  private void readDeadline(FoundCoordinator coordinator) {
    String limit = coordinator.field("should-end");
    Matcher length = SHOULD_END.matcher(limit);
    Duration allowed =
        !length.matches()
            ? Duration.ZERO
            : Duration.of(Long.parseLong(length.group(1)), ChronoUnit.valueOf(length.group(2)));
    if (!allowed.isZero()
        && allowed.compareTo(Duration.ofDays(1)) <= 0
        && keys.getOrDefault("run-at", "00:00").matches("[0-2]\\d:[0-5]\\d")) {
      keys.put(
          "deadline",
          LocalTime.parse(keys.getOrDefault("run-at", "00:00")).plus(allowed).toString());
    } else if (!limit.isEmpty()) {
      notes.leftOut(
          "The coordinator's SLA of " + limit, "a deadline is at most a day after the run is due");
    }
    if (!coordinator.field("alert-contact").isEmpty()) {
      keys.put("mail-to", coordinator.field("alert-contact"));
    }
  }

  private void copy(Map<String, String> from, String name, String key) {
    Optional.ofNullable(from.get(name)).ifPresent(value -> keys.put(key, value));
  }
}
