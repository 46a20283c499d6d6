package io.tenon.cli.operate;

import static java.util.Objects.requireNonNullElse;

import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Deployment;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.OozieSettings;
import io.tenon.cli.cluster.PipelineJobs;
import io.tenon.cli.console.Terminal;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.oozie.Coordinator;
import io.tenon.compiler.oozie.Workflow;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.step.Settled;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;

/** Sees to it that a backfill coordinator will build each of some days, and that only one will. */
final class Backfill {
  static final String FORCE = "force";
  static final String CONCURRENCY = "concurrency";
  static final String PASS_OVER = "passOver";

  static final String THROTTLE = "throttle";

  /** A stock Oozie queues no more periods of one coordinator. */
  private static final int MOST_QUEUED = 500;

  private final ClusterPipeline target;
  private final Pipeline pipeline;
  private final Map<String, String> controls;
  private final boolean waitsForInput;
  private final Deployment deployment;
  private final Terminal terminal = Terminal.shared();

  /** {@code controls} are properties that replace the coordinator's defaults. */
  Backfill(ClusterPipeline target, Map<String, String> controls, boolean waitsForInput)
      throws IOException {
    this.waitsForInput = waitsForInput;
    this.target = target;
    this.controls = controls;
    pipeline = target.pipeline();
    deployment = new Deployment(target);
  }

  /** Returns the id of the coordinator that builds each day. */
  Map<Period, String> submit(NavigableSet<Period> wanted) throws IOException {
    Map<Period, String> builders = new TreeMap<>();
    for (CoordinatorJob running : new PipelineJobs(target).backfills()) {
      List<Period> shared = promised(running).stream().filter(wanted::contains).toList();
      if (!shared.isEmpty()) {
        join(running, shared.size());
        shared.forEach(period -> builders.putIfAbsent(period, running.getId()));
      }
    }
    NavigableSet<Period> rest = new TreeSet<>(wanted);
    rest.removeAll(builders.keySet());
    if (!rest.isEmpty()) {
      String id = target.oozie().submit(properties(rest, wanted));
      terminal.say(
          "Started the backfill %s: %s to %s, %s to build"
              .formatted(id, rest.first(), rest.last(), rest.size()));
      rest.forEach(period -> builders.put(period, id));
    }
    Instant due = pipeline.schedule().nominalTime(wanted.last());
    if (due.isAfter(Instant.now())) {
      terminal.say(
          "Oozie will not start "
              + wanted.last()
              + " before it is due, at "
              + due
              + ". 'tenon run --day' builds it now.");
    }
    return builders;
  }

  private void join(CoordinatorJob running, int periods) {
    Configuration properties = Oozie.propertiesOf(running.getConf());
    boolean lacksFlag =
        Stream.of(FORCE, Workflow.ALLOW_VANISHED)
            .anyMatch(flag -> isSet(flag) && !properties.getBoolean(flag, false));
    if (!deployment.isRunBy(properties) || lacksFlag) {
      throw new RunFailedException(
          "The backfill %s is building some of these days, with another version of the pipeline or without --force or --allow-vanished. Wait for it, or stop it: %s --backfill"
              .formatted(running.getId(), target.command("kill")));
    }
    terminal.say(
        "Carrying on with the backfill "
            + running.getId()
            + ", which has "
            + periods
            + " of these days");
  }

  /** The days that a coordinator has yet to build. A forced one's finished days count too. */
  private Set<Period> promised(CoordinatorJob job) {
    Schedule schedule = pipeline.schedule();
    Configuration properties = Oozie.propertiesOf(job.getConf());
    Instant end = job.getEndTime().toInstant();
    Set<Period> periods =
        Stream.iterate(
                schedule.periodOf(job.getStartTime().toInstant()),
                period -> schedule.nominalTime(period).isBefore(end),
                period -> period.plus(1))
            .collect(Collectors.toCollection(TreeSet::new));
    Set<String> passedOver = Set.copyOf(properties.getTrimmedStringCollection(PASS_OVER));
    periods.removeIf(period -> passedOver.contains(period.toString()));
    boolean bothForced = isForced() && properties.getBoolean(FORCE, false);
    for (CoordinatorAction action : job.getActions()) {
      if (BackfillWatch.hasEnded(action)
          && !(bothForced && action.getStatus() == CoordinatorAction.Status.SUCCEEDED)) {
        periods.remove(schedule.periodOf(action.getNominalTime().toInstant()));
      }
    }
    return periods;
  }

  /** A coordinator takes a whole range, so it is told which periods in it to pass over. */
  private Map<String, String> properties(NavigableSet<Period> periods, NavigableSet<Period> wanted)
      throws IOException {
    List<Period> gaps =
        periods.first().through(periods.last()).stream()
            .filter(period -> !periods.contains(period))
            .toList();
    Application application = gaps.isEmpty() ? deployment.current() : deployment.passingOverDays();
    if (waitsForInput) {
      OozieSettings.readIfShown(target.oozie())
          .ifPresent(server -> application.awaitedSchemes().forEach(server::requireFileSystem));
    }
    Map<String, String> properties =
        waitsForInput
            ? application.backfillProperties(periods.first(), periods.last())
            : application.landedProperties(periods.first(), periods.last());
    properties.putAll(controls);
    if (!gaps.isEmpty()) {
      properties.put(
          PASS_OVER, gaps.stream().map(Period::toString).collect(Collectors.joining(",")));
      // A period that is passed over may still wait, and must not take another's place.
      properties.merge(
          THROTTLE,
          "",
          (usual, none) ->
              String.valueOf(Math.min(MOST_QUEUED, Integer.parseInt(usual) + gaps.size())));
    }
    if (properties.containsKey(Coordinator.HISTORY_START)) {
      // Periods that a running backfill has promised are waited for too.
      properties.put(
          Coordinator.HISTORY_START,
          application
              .backfillProperties(wanted.first(), periods.last())
              .get(Coordinator.HISTORY_START));
      long reach =
          periods.stream()
              .mapToLong(
                  period -> requireNonNullElse(wanted.lower(period), period.plus(-1)).until(period))
              .max()
              .orElseThrow();
      properties.put(Coordinator.HISTORY_REACH, String.valueOf(reach));
      unsettle(periods, wanted);
    }
    return properties;
  }

  /**
   * Clears the flags of the {@code periods} to build, and sets those of the ones that no backfill
   * will.
   */
  private void unsettle(NavigableSet<Period> periods, NavigableSet<Period> wanted)
      throws IOException {
    Settled flags =
        new Settled(
            target.configuration(),
            target.warehouse() + "/" + pipeline.name(),
            pipeline.schedule().timeline());
    for (Step step : pipeline.readByLaterPeriods()) {
      for (Period period : wanted.first().through(periods.last())) {
        if (periods.contains(period)) {
          flags.clear(step.name(), period);
        } else if (!wanted.contains(period)) {
          flags.set(step.name(), period);
        }
      }
    }
  }

  private boolean isForced() {
    return isSet(FORCE);
  }

  private boolean isSet(String control) {
    return Boolean.parseBoolean(controls.get(control));
  }
}
