package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Deployment;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.OozieSettings;
import io.tenon.cli.cluster.PipelineJobs;
import io.tenon.cli.console.Terminal;
import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.status.State;
import io.tenon.compiler.status.Survey;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;

/** Brings about one scheduled coordinator that runs the pipeline as it is now. */
final class Nightly {
  /**
   * Fewer days than the coordinator queues, so that days without input cannot hold up tonight's.
   */
  private static final int CATCH_UP = 7;

  private final ClusterPipeline target;
  private final Schedule schedule;
  private final Map<String, String> controls;
  private final Duration wait;
  private final Optional<OozieSettings> server;
  private final Deployment deployment;
  private final Oozie oozie;
  private final PipelineJobs jobs;
  private final Terminal terminal = Terminal.shared();
  private final Optional<CoordinatorJob> running;
  private final Period first;
  private final String kind;

  Nightly(
      ClusterPipeline target, Optional<Period> from, Duration wait, Map<String, String> controls)
      throws IOException {
    this.target = target;
    this.wait = wait;
    this.controls = new HashMap<>(controls);
    this.controls.put("timeout", String.valueOf(wait.toMinutes()));
    schedule = target.pipeline().schedule();
    if (from.isPresent() && from.get().isBefore(schedule.first())) {
      throw new WrongCallException(
          "%s is before the pipeline's first-day, %s.".formatted(from.get(), schedule.firstDay()));
    }
    kind = schedule.grain().adjective() + " coordinator";
    Survey survey = target.survey();
    deployment = new Deployment(target);
    oozie = target.oozie();
    server = OozieSettings.readIfShown(oozie);
    server.ifPresent(this::requireSupport);
    jobs = new PipelineJobs(target);
    running = jobs.scheduled().stream().reduce((newer, older) -> older);
    first = from.isPresent() ? from.get() : firstOnSchedule().orElse(earliestUnfinished(survey));
  }

  String describe() {
    if (running.isEmpty()) {
      return "Would start the " + kind + ", " + when(first) + ".";
    }
    String id = running.get().getId();
    return canUpdate()
        ? "Would update the " + kind + " " + id + "."
        : "Would replace the " + kind + " " + id + " by one " + when(first) + ".";
  }

  /** Returns the coordinator's id. */
  String apply() throws IOException {
    Application application = deployment.current();
    String id = coordinate(application);
    boolean oozieMails = server.filter(OozieSettings::mailsDeadlines).isPresent();
    new Alarms(target)
        .renew(application, first, application.deadline().filter(time -> !oozieMails), wait);
    return id;
  }

  /** Oozie would take such a coordinator, and then fail it or ignore its deadline. */
  private void requireSupport(OozieSettings settings) {
    Application.compile(target.pipeline(), target.site())
        .awaitedSchemes()
        .forEach(settings::requireFileSystem);
    if (schedule.deadline() != null && schedule.mailTo() == null && !settings.tracksDeadlines()) {
      throw new RunFailedException(
          "This Oozie has no SLA service, so no one would hear of a missed deadline. Add mail-to to the pipeline, or remove deadline.");
    }
  }

  private String coordinate(Application application) throws IOException {
    target.surveyInPlace().retention().register(terminal::say);
    Map<String, String> properties = application.scheduledProperties(first);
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
    if (target.pipeline().hasPeriods() && schedule.first().isBefore(first)) {
      terminal.say(
          "For earlier "
              + schedule.grain()
              + "s: "
              + target.command("backfill")
              + " --to "
              + first.plus(-1));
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
    terminal.say("Updated the " + kind + " " + id + ".");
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
    List<String> ids = jobs.scheduled().stream().map(CoordinatorJob::getId).toList();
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
  private Optional<Period> firstOnSchedule() {
    return running.flatMap(
        job -> {
          Instant start = job.getStartTime().toInstant();
          Period period = schedule.periodOf(start);
          boolean same =
              job.getAppName().endsWith("-" + schedule.grain().adjective())
                  && job.getTimeZone().equals(schedule.zone().getId())
                  && schedule.nominalTime(period).equals(start);
          return same ? Optional.of(period) : Optional.empty();
        });
  }

  private Period earliestUnfinished(Survey survey) throws IOException {
    Period last = schedule.lastEnded();
    if (!target.pipeline().hasPeriods()) {
      return last;
    }
    Period period = Collections.max(List.of(schedule.first(), last.plus(1 - CATCH_UP)));
    while (!last.isBefore(period) && survey.period(period).state().compareTo(State.DONE) >= 0) {
      period = period.plus(1);
    }
    return period;
  }

  private String when(Period period) {
    return "from " + period + " on: " + schedule.describe();
  }
}
