package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Pipeline;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One of a pipeline's two coordinators, before it is written as XML or as a document for Hue. */
public record Coordinator(Pipeline pipeline, boolean isBackfill, List<Gate> gates, DayClock clock) {
  public static final String SCHEMA = "uri:oozie:coordinator:0.4";

  /** Unlike 1440 minutes, this keeps to the local time when clocks change. */
  public static final String FREQUENCY = "${coord:days(1)}";

  /** From this instance on, a backfill's days reach a history step in order. */
  public static final String HISTORY_START = "historyStart";

  public Coordinator {
    gates = gates.stream().filter(gate -> isBackfill || !gate.backfillOnly()).toList();
  }

  /** The folder of its files. */
  public String kind() {
    return isBackfill ? "backfill" : "daily";
  }

  public String name() {
    return pipeline.name() + "-" + kind();
  }

  /** The instance of a dataset that stands for the pipeline's first day. */
  public String firstInstance() {
    return clock.initialInstance(pipeline.schedule().firstDay());
  }

  /** The first instance of {@code gate} that is waited for. */
  public String initialInstance(Gate gate) {
    return gate.backfillOnly() ? "${" + HISTORY_START + "}" : firstInstance();
  }

  boolean ordersHistory() {
    return gates.stream().anyMatch(Gate::backfillOnly);
  }

  /** The defaults of its controls. The timeout is in minutes. */
  public Map<String, String> controls() {
    Map<String, String> controls = new LinkedHashMap<>();
    controls.put("timeout", isBackfill ? "2880" : "1440");
    controls.put("concurrency", isBackfill && !pipeline.readsEarlierDays() ? "2" : "1");
    controls.put("order", "FIFO");
    // A day's timeout starts when it is queued, so days that wait in line are queued a few at a
    // time.
    controls.put("throttle", isBackfill && !pipeline.readsEarlierDays() ? "400" : "12");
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
    root.with("frequency", FREQUENCY).with("start", "${start}").with("end", "${end}");
    root.with("timezone", pipeline.schedule().zone().getId());
    root.comment(
        "Each run builds the local day before it. Written by 'tenon compile'."
            + "\nThere are no output events, since a rerun would delete them: published days must stay.");
    Xml parameters = root.child("parameters").property("start", null).property("end", null);
    required.forEach(name -> parameters.property(name, null));
    controls().forEach(parameters::property);
    if (ordersHistory()) {
      parameters.property(HISTORY_START, firstInstance());
    }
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
    action
        .child("workflow")
        .text("app-path", "${application}/workflow")
        .child("configuration")
        .comment("The offset leads to about noon, in UTC, of the date of the local day before.")
        .property("day", clock.day())
        .property("backfill", String.valueOf(isBackfill));
    minutesToDeadline().ifPresent(minutes -> writeDeadline(action, minutes));
    return root.document();
  }

  private void writeGates(Xml root) {
    Xml datasets = root.child("datasets");
    datasets.comment(
        "Oozie fills in dates in UTC. Instances lie half a day from the runs, so that a clock"
            + "\nchange cannot move a run to another one.");
    Xml events = root.child("input-events");
    for (Gate gate : gates) {
      datasets
          .child("dataset")
          .with("name", gate.name())
          .with("frequency", FREQUENCY)
          .with("initial-instance", initialInstance(gate))
          .with("timezone", "UTC")
          .text("uri-template", gate.uri())
          .text("done-flag", gate.flag());
      events
          .child("data-in")
          .with("name", gate.name())
          .with("dataset", gate.name())
          .text("instance", clock.instance(gate.daysBefore()));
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
