package io.tenon.compiler.oozie;

import static java.util.Objects.requireNonNull;

import io.tenon.compiler.model.Pipeline;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One of a pipeline's two coordinators, before it is written as XML or as a document for Hue. */
public record Coordinator(
    Pipeline pipeline, boolean isBackfill, List<Gate> gates, PeriodClock clock) {
  public static final String SCHEMA = "uri:oozie:coordinator:0.4";

  /** From this instance on, a backfill's periods wait for the earlier ones that they read. */
  public static final String HISTORY_START = "historyStart";

  /** How far back the nearest period lies that a backfill does not pass over, at most. */
  public static final String HISTORY_REACH = "historyReach";

  /** The folder of its files. */
  public String kind() {
    return isBackfill ? "backfill" : pipeline.schedule().grain().adjective();
  }

  public String name() {
    return pipeline.name() + "-" + kind();
  }

  String frequency() {
    return PeriodClock.frequency(pipeline.schedule().grain());
  }

  /**
   * The parameters that keep a backfill from {@code first} on in order, if its periods need that.
   */
  public Map<String, String> ordering(Period first) {
    return isBackfill && !pipeline.readByLaterPeriods().isEmpty()
        ? new TreeMap<>(
            Map.of(
                HISTORY_START, Gates.firstSettled(pipeline.schedule(), first), HISTORY_REACH, "1"))
        : Map.of();
  }

  /** What it passes to the workflow. */
  public Map<String, String> passed() {
    Map<String, String> passed = new LinkedHashMap<>();
    passed.put("day", clock.period());
    passed.put("backfill", String.valueOf(isBackfill));
    if (!isBackfill && pipeline.schedule().lookback() > 0) {
      passed.put(Workflow.MEND_LAST, String.valueOf(pipeline.schedule().lookback()));
    }
    return passed;
  }

  /** The defaults of its controls. The timeout is in minutes. */
  public Map<String, String> controls() {
    Map<String, String> controls = new LinkedHashMap<>();
    controls.put("timeout", isBackfill ? "2880" : "1440");
    controls.put("concurrency", isBackfill && !pipeline.readsEarlierPeriods() ? "2" : "1");
    controls.put("order", "FIFO");
    // A day's timeout starts when it is queued, so days that wait in line are queued a few at a
    // time.
    controls.put(
        "throttle",
        isBackfill && !pipeline.readsEarlierPeriods()
            ? "400"
            : pipeline.schedule().grain() == Grain.HOUR ? "48" : "12");
    return controls;
  }

  /** How many minutes after its start a nightly run should have ended, if there is a deadline. */
  public Optional<Long> minutesToDeadline() {
    LocalTime deadline = pipeline.schedule().deadline();
    if (isBackfill || deadline == null) {
      return Optional.empty();
    }
    Duration allowed = Duration.between(pipeline.schedule().runAt(), deadline);
    return Optional.of((allowed.toMinutes() > 0 ? allowed : allowed.plusDays(1)).toMinutes());
  }

  /** {@code required} are the parameters with no default. */
  String xml(Collection<String> required) {
    Xml root = new Xml("coordinator-app").with("xmlns", SCHEMA).with("name", name());
    root.with("frequency", frequency()).with("start", "${start}").with("end", "${end}");
    root.with("timezone", pipeline.schedule().zone().getId());
    root.comment(
        "Each run builds the local "
            + pipeline.schedule().grain()
            + " before it. Written by 'tenon compile'."
            + "\nThere are no output events, since a rerun would delete them: published days must stay.");
    Xml parameters = root.child("parameters").property("start", null).property("end", null);
    required.forEach(name -> parameters.property(name, null));
    controls().forEach(parameters::property);
    ordering(pipeline.schedule().first()).forEach(parameters::property);
    root.child("controls")
        .comment("The minutes that a day waits for its input. After that it is left for a rerun.")
        .text("timeout", "${timeout}")
        .text("concurrency", "${concurrency}")
        .text("execution", "${order}")
        .text("throttle", "${throttle}");
    if (!gates.isEmpty()) {
      writeGates(root);
    }
    Xml action = root.child("action");
    Xml configuration =
        action.child("workflow").text("app-path", "${application}/workflow").child("configuration");
    configuration.comment(
        pipeline.schedule().grain() == Grain.DAY
            ? "The offset leads to about noon, in UTC, of the date of the local day before."
            : "The offset leads to a time that has, in UTC, the name of the period before.");
    passed().forEach(configuration::property);
    minutesToDeadline().ifPresent(minutes -> writeDeadline(action, minutes));
    return root.document();
  }

  private void writeGates(Xml root) {
    Xml datasets = root.child("datasets");
    datasets.comment(
        "Oozie fills in dates in UTC. Instances lie half a day from the runs, so that a clock"
            + "\nchange cannot move a run to another one.");
    Xml events = root.child("input-events");
    Map<Gate.Dataset, String> declared = new HashMap<>();
    for (Gate gate : gates) {
      Gate.Dataset dataset = gate.dataset();
      if (declared.putIfAbsent(dataset, gate.name()) == null) {
        datasets
            .child("dataset")
            .with("name", gate.name())
            .with("frequency", PeriodClock.frequency(dataset.frequency()))
            .with("initial-instance", dataset.initialInstance())
            .with("timezone", dataset.zone())
            .text("uri-template", dataset.uri())
            .text("done-flag", dataset.flag());
      }
      Xml event =
          events
              .child("data-in")
              .with("name", gate.name())
              .with("dataset", requireNonNull(declared.get(dataset)));
      List<String> instances = gate.awaited().instances();
      if (gate.awaited().isRange()) {
        event.text("start-instance", instances.get(0)).text("end-instance", instances.get(1));
      } else {
        instances.forEach(instance -> event.text("instance", instance));
      }
    }
  }

  private void writeDeadline(Xml action, long minutes) {
    Xml info = action.child("sla:info").with("xmlns:sla", "uri:oozie:sla:0.2");
    info.text("sla:nominal-time", "${coord:nominalTime()}")
        .text("sla:should-end", "${" + minutes + " * MINUTES}");
    String address = pipeline.schedule().mailTo();
    if (address != null) {
      info.text("sla:alert-events", "end_miss").text("sla:alert-contact", address);
    }
  }
}
