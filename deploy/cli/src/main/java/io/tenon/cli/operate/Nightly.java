package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Deployment;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.PipelineJobs;
import io.tenon.cli.console.Terminal;
import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.status.State;
import io.tenon.compiler.status.Survey;
import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;

/** Brings about one daily coordinator that runs the pipeline as it is now. */
final class Nightly {
  /**
   * Fewer days than the coordinator queues, so that days without input cannot hold up tonight's.
   */
  private static final int CATCH_UP_DAYS = 7;

  private final ClusterPipeline target;
  private final Schedule schedule;
  private final Map<String, String> controls;
  private final Deployment deployment;
  private final Oozie oozie;
  private final PipelineJobs jobs;
  private final Terminal terminal = Terminal.shared();
  private final Optional<CoordinatorJob> running;
  private final LocalDate first;

  Nightly(ClusterPipeline target, Optional<LocalDate> from, Map<String, String> controls)
      throws IOException {
    this.target = target;
    this.controls = controls;
    schedule = target.pipeline().schedule();
    if (from.isPresent() && from.get().isBefore(schedule.firstDay())) {
      throw new WrongCallException(
          "%s is before the pipeline's first-day, %s.".formatted(from.get(), schedule.firstDay()));
    }
    Survey survey = target.survey();
    deployment = new Deployment(target);
    oozie = target.oozie();
    jobs = new PipelineJobs(target);
    running = jobs.daily().stream().reduce((newer, older) -> older);
    first = from.isPresent() ? from.get() : firstOnSchedule().orElse(earliestUnfinished(survey));
  }

  String describe() {
    if (running.isEmpty()) {
      return "Would start a daily coordinator, " + when(first) + ".";
    }
    String id = running.get().getId();
    return canUpdate()
        ? "Would update the daily coordinator " + id + "."
        : "Would replace the daily coordinator " + id + " by one " + when(first) + ".";
  }

  /** Returns the coordinator's id. */
  String apply() throws IOException {
    Application application = deployment.current();
    Map<String, String> properties = application.dailyProperties(first);
    properties.putAll(controls);
    jobs.namesakes().forEach(terminal::say);
    if (canUpdate()) {
      return update(running.orElseThrow(), properties);
    }
    // Tried first, so that a coordinator which Oozie refuses does not cost the one that runs.
    String id = oozie.submit(properties);
    running.ifPresent(
        old -> {
          oozie.kill(old.getId());
          terminal.say(
              "Killed "
                  + old.getId()
                  + ", since Oozie cannot change a coordinator's start, time or zone.");
        });
    String kept = keepOldest(id);
    terminal.say("Scheduled " + target.pipeline().name() + ", " + when(first) + ".");
    if (target.pipeline().hasDays() && first.isAfter(schedule.firstDay())) {
      terminal.say(
          "For earlier days: " + target.command("backfill") + " --to " + first.minusDays(1));
    }
    return kept;
  }

  private String update(CoordinatorJob job, Map<String, String> properties) {
    String id = job.getId();
    Configuration before = Oozie.propertiesOf(job.getConf());
    // Oozie refuses another end, and someone may have set one.
    properties.put("end", Oozie.time(job.getEndTime().toInstant()));
    oozie.order(
        "update " + id,
        client -> client.updateCoord(id, oozie.properties(properties), "false", "false"));
    if (!deployment.isRunBy(before)) {
      renewQueuedDays(id);
    }
    keepOldest(id);
    terminal.say("Updated the daily coordinator " + id + ".");
    if (job.getStatus().name().matches(".*(SUSPENDED|PAUSED).*")) {
      terminal.say(
          "It is " + job.getStatus() + ", and builds nothing until it is resumed in Oozie or Hue.");
    }
    return id;
  }

  /** A day that is queued has its own copy of the old definition, until it is rerun. */
  private void renewQueuedDays(String id) {
    String queued =
        oozie.coordinator(id).getActions().stream()
            .filter(
                action ->
                    action.getStatus() == CoordinatorAction.Status.WAITING
                        || action.getStatus() == CoordinatorAction.Status.READY)
            .map(action -> String.valueOf(action.getActionNumber()))
            .collect(Collectors.joining(","));
    if (!queued.isEmpty()) {
      oozie.order(
          "withdraw the waiting days of " + id, client -> client.kill(id, "action", queued));
      oozie.order(
          "queue the waiting days of " + id + " again",
          client -> client.reRunCoord(id, "action", queued, true, true));
    }
  }

  /** Two commands at once may both have found none running. Each then keeps the same one. */
  private String keepOldest(String own) {
    List<String> ids = jobs.daily().stream().map(CoordinatorJob::getId).toList();
    if (ids.isEmpty()) {
      return own;
    }
    ids.subList(0, ids.size() - 1).forEach(oozie::kill);
    return ids.get(ids.size() - 1);
  }

  private boolean canUpdate() {
    return firstOnSchedule().equals(Optional.of(first));
  }

  /** The first day of the running coordinator, if it keeps to the pipeline's time and zone. */
  private Optional<LocalDate> firstOnSchedule() {
    return running.flatMap(
        job -> {
          Instant start = job.getStartTime().toInstant();
          LocalDate day = schedule.dayOf(start);
          boolean same =
              job.getTimeZone().equals(schedule.zone().getId())
                  && schedule.nominalTime(day).equals(start);
          return same ? Optional.of(day) : Optional.empty();
        });
  }

  private LocalDate earliestUnfinished(Survey survey) throws IOException {
    LocalDate yesterday = schedule.yesterday();
    if (!target.pipeline().hasDays()) {
      return yesterday;
    }
    LocalDate day =
        Collections.max(List.of(schedule.firstDay(), yesterday.minusDays(CATCH_UP_DAYS - 1)));
    while (!day.isAfter(yesterday) && survey.day(day).state() == State.DONE) {
      day = day.plusDays(1);
    }
    return day;
  }

  private String when(LocalDate day) {
    return "from %s on: each day is built at %s (%s) on the day after it"
        .formatted(day, schedule.runAt(), schedule.zone());
  }
}
