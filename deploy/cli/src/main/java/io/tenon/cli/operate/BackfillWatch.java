package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.Pause;
import io.tenon.cli.console.Terminal;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorAction.Status;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.Job;

/**
 * Follows the days of a backfill to their end, with a line for each and an estimate of the rest.
 */
final class BackfillWatch {
  private static final long POLL_MILLIS = 2000;
  private static final Set<Status> LIVE =
      EnumSet.of(Status.WAITING, Status.READY, Status.SUBMITTED, Status.RUNNING, Status.SUSPENDED);
  private static final Set<Job.Status> ENDED =
      EnumSet.of(
          Job.Status.KILLED, Job.Status.FAILED, Job.Status.SUCCEEDED, Job.Status.DONEWITHERROR);

  private final ClusterPipeline target;
  private final Oozie oozie;
  private final boolean waitsForInput;
  private final Terminal terminal = Terminal.shared();
  private final List<String> coordinators;
  private final Map<Period, String> open;
  private final Map<Period, CoordinatorAction> actions = new TreeMap<>();
  private final int total;
  private final Grain grain;
  private final Instant began = Instant.now();
  private final Set<String> suspended = new HashSet<>();
  private boolean mailed;
  private int built;
  private int failed;

  /** Takes the id of the coordinator that builds each day. */
  BackfillWatch(ClusterPipeline target, Map<Period, String> builders, boolean waitsForInput)
      throws IOException {
    this.target = target;
    this.waitsForInput = waitsForInput;
    oozie = target.oozie();
    open = new TreeMap<>(builders);
    coordinators = builders.values().stream().distinct().toList();
    total = builders.size();
    grain = target.pipeline().schedule().grain();
  }

  static boolean hasEnded(CoordinatorAction action) {
    return !LIVE.contains(action.getStatus());
  }

  /** Such as "1 day was". */
  static String count(Grain grain, int periods) {
    return grain.count(periods) + (periods == 1 ? " was" : " were");
  }

  /** The time for the rest, at the pace so far. */
  static String estimate(Duration spent, int finished, int left) {
    if (finished == 0) {
      return "";
    }
    long minutes =
        Math.max(1, spent.multipliedBy(left).dividedBy(finished).plusSeconds(30).toMinutes());
    return ", about " + (minutes < 60 ? "" : minutes / 60 + " h ") + minutes % 60 + " min left";
  }

  /** Fails unless every day was built. */
  void follow() throws IOException {
    poll();
    int endedBefore = total - open.size();
    while (!open.isEmpty() && !isStuck()) {
      int ended = total - open.size();
      terminal.progress(
          "%s of %s%s%s"
              .formatted(
                  ended,
                  grain.count(total),
                  activity(),
                  estimate(
                      Duration.between(began, Instant.now()), ended - endedBefore, open.size())),
          ended / (double) total);
      Pause.forMillis(POLL_MILLIS);
      poll();
    }
    if (open.isEmpty()) {
      coordinators.forEach(this::dropPassedOver);
    }
    if (built < total) {
      throw new RunFailedException(shortfall());
    }
    terminal.say(count(grain, built) + " built.");
  }

  private void poll() throws IOException {
    for (String id : coordinators) {
      CoordinatorJob job = oozie.coordinator(id);
      for (CoordinatorAction action : job.getActions()) {
        Period period = periodOf(action);
        if (id.equals(open.get(period))) {
          CoordinatorAction before = actions.put(period, action);
          if (hasEnded(action)) {
            close(period, action);
          } else if (isSuspended(action) && (before == null || !isSuspended(before))) {
            terminal.say(period + ": " + whySuspended(action));
            mailOnce(period, "Oozie has suspended its backfill, " + id + ".");
          }
        }
      }
      if (job.getStatus().name().contains("SUSPENDED")) {
        suspended.add(id);
      } else {
        suspended.remove(id);
      }
      long waiting =
          job.getActions().stream().filter(action -> action.getStatus() == Status.WAITING).count();
      if (waiting
          >= Oozie.propertiesOf(job.getConf()).getInt(Backfill.THROTTLE, Integer.MAX_VALUE)) {
        dropPassedOver(id);
      }
      if (ENDED.contains(job.getStatus()) && open.values().removeIf(id::equals)) {
        terminal.say("The backfill " + id + " is " + job.getStatus() + ".");
      }
    }
    actions.keySet().retainAll(open.keySet());
  }

  /** A workflow mails only of its own failure. */
  private void mailOnce(Period period, String cause) throws IOException {
    if (!mailed) {
      mailed = true;
      new Alarms(target).raise(period, cause);
    }
  }

  private void close(Period period, CoordinatorAction action) throws IOException {
    open.remove(period);
    if (action.getStatus() == Status.SUCCEEDED) {
      built++;
      terminal.say(period + ": done (" + built + " of " + total + ")");
      return;
    }
    failed++;
    if (action.getStatus() == Status.TIMEDOUT) {
      terminal.say(period + ": gave up waiting for " + String.join(" and ", awaited(action)));
      mailOnce(period, "The backfill " + action.getJobId() + " gave up waiting for its input.");
    } else if (action.getExternalId() != null) {
      terminal.say(period + ": " + Oozie.whyStopped(oozie.workflow(action.getExternalId())));
    } else {
      terminal.say(
          period
              + ": "
              + action.getStatus()
              + " "
              + Objects.requireNonNullElse(action.getErrorMessage(), "before it started"));
    }
  }

  private static boolean isSuspended(CoordinatorAction action) {
    return action.getStatus() == Status.SUSPENDED;
  }

  private String whySuspended(CoordinatorAction action) {
    return action.getExternalId() == null
        ? "The backfill is suspended. To go on: oozie job -resume " + action.getJobId()
        : Oozie.whyStopped(oozie.workflow(action.getExternalId()));
  }

  /**
   * Whether all that is left is suspended, or waits for a table or a flag that nothing here will
   * write.
   */
  private boolean isStuck() throws IOException {
    boolean moreToCome =
        open.entrySet().stream()
            .anyMatch(
                day -> !actions.containsKey(day.getKey()) && !suspended.contains(day.getValue()));
    boolean held = failed > 0 || actions.values().stream().anyMatch(BackfillWatch::isSuspended);
    if (actions.isEmpty()) {
      return !moreToCome;
    }
    if (!held && (waitsForInput || moreToCome)) {
      return false;
    }
    List<CoordinatorAction> rest =
        actions.values().stream().filter(action -> !isSuspended(action)).toList();
    if (rest.stream().anyMatch(action -> action.getStatus() != Status.WAITING)) {
      return false;
    }
    for (CoordinatorAction action : rest) {
      if (absent(action).isEmpty()) {
        return false;
      }
    }
    return rest.isEmpty() ? !moreToCome : !waitsForInput || target.pipeline().readsEarlierPeriods();
  }

  /** Oozie looks only now and then, so what it misses may be there by now. */
  private Optional<String> absent(CoordinatorAction action) throws IOException {
    for (String uri : awaited(action)) {
      Path path = new Path(URI.create(uri));
      if (!path.getFileSystem(target.configuration()).exists(path)) {
        return Optional.of(uri);
      }
    }
    return Optional.empty();
  }

  private static List<String> awaited(CoordinatorAction action) {
    return Pattern.compile("#")
        .splitAsStream(Objects.requireNonNullElse(action.getMissingDependencies(), ""))
        .filter(uri -> !uri.isBlank())
        .toList();
  }

  /**
   * Days that were only there to be passed over would keep the coordinator alive for days, or fill
   * its queue.
   */
  private void dropPassedOver(String id) {
    CoordinatorJob job = oozie.coordinator(id);
    Collection<String> passedOver =
        Oozie.propertiesOf(job.getConf()).getTrimmedStringCollection(Backfill.PASS_OVER);
    String waiting =
        job.getActions().stream()
            .filter(
                action ->
                    action.getStatus() == Status.WAITING
                        && passedOver.contains(periodOf(action).toString()))
            .map(action -> String.valueOf(action.getActionNumber()))
            .collect(Collectors.joining(","));
    if (!waiting.isEmpty() && !ENDED.contains(job.getStatus())) {
      oozie.order(
          "drop the days that " + id + " passes over",
          client -> client.kill(id, "action", waiting));
    }
  }

  private String activity() {
    Map<Status, Long> counts = new TreeMap<>();
    actions.values().forEach(action -> counts.merge(action.getStatus(), 1L, Long::sum));
    counts.keySet().retainAll(EnumSet.of(Status.RUNNING, Status.WAITING, Status.SUSPENDED));
    StringBuilder text = new StringBuilder(failed == 0 ? "" : ", " + failed + " failed");
    counts.forEach(
        (status, periods) ->
            text.append(", " + periods + " " + status.name().toLowerCase(Locale.ROOT)));
    return text.toString();
  }

  private String shortfall() throws IOException {
    String text = "%s of %s %ss were not built.".formatted(total - built, total, grain);
    if (!suspended.isEmpty() || actions.values().stream().anyMatch(BackfillWatch::isSuspended)) {
      String ids =
          actions.isEmpty() ? " (oozie job -resume " + String.join(", ", suspended) + ")" : "";
      return text + " Resume what is suspended" + ids + ", and repeat this command to follow it.";
    }
    if (!actions.isEmpty()) {
      Map.Entry<Period, CoordinatorAction> next = actions.entrySet().iterator().next();
      text +=
          " Oozie keeps %s of them waiting, %s for %s."
              .formatted(open.size(), next.getKey(), absent(next.getValue()).orElse("its input"));
    }
    return text + " Mend the cause, and repeat this command: it redoes no finished day.";
  }

  private Period periodOf(CoordinatorAction action) {
    return target.pipeline().schedule().periodOf(action.getNominalTime().toInstant());
  }
}
