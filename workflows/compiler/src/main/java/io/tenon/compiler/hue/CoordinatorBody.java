package io.tenon.compiler.hue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.oozie.Coordinator;
import io.tenon.compiler.oozie.Gate;
import io.tenon.compiler.oozie.PeriodClock;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A coordinator as Hue's editor keeps it. */
final class CoordinatorBody {
  private static final String LIBRARIES = "oozie.use.system.libpath";

  private final Application application;
  private final Coordinator coordinator;
  private final Map<String, String> parameters;

  /** The {@code parameters} are those of the workflow, with their defaults. */
  CoordinatorBody(
      Application application, Coordinator coordinator, Map<String, String> parameters) {
    this.application = application;
    this.coordinator = coordinator;
    this.parameters = parameters;
  }

  /** {@code workflow} is the uuid of the workflow's document. */
  ObjectNode of(String workflow, String workspace) {
    ObjectNode body = Json.object().set("variables", variables());
    // Without this list, the page shows every variable under the first one's name.
    Map<String, String> offered = new LinkedHashMap<>(parameters);
    offered.remove(LIBRARIES);
    body.set("workflowParameters", Json.named(offered));
    ObjectNode properties =
        body.putObject("properties").put("workflow", workflow).putNull("document");
    properties.put("description", "").put("deployment_dir", workspace).put("job_xml", "");
    properties
        .put("schema_version", Coordinator.SCHEMA)
        .put("timezone", application.pipeline().schedule().zone().getId());
    properties.put("start", "${start_date}").put("end", "${end_date}");
    // The page replaces any frequency but a plain cron line with "every minute".
    properties.put("cron_frequency", coordinator.clock().cron()).put("cron_advanced", true);
    frequency(properties, application.pipeline().schedule().grain());
    coordinator
        .controls()
        .forEach((name, value) -> properties.put(name.equals("order") ? "execution" : name, value));
    properties.putArray("credentials");
    properties.set("parameters", Json.named(submitted()));
    properties.set(
        "sla", coordinator.minutesToDeadline().map(this::deadline).orElseGet(Json::noSla));
    return body;
  }

  /** What the dialog asks for. Hue reads a time that ends in Z as UTC, whatever its own zone. */
  private Map<String, String> submitted() {
    Period period = application.examplePeriod();
    Map<String, String> given =
        coordinator.isBackfill()
            ? application.backfillProperties(period, period)
            : application.scheduledProperties(period);
    Map<String, String> submitted = new LinkedHashMap<>(Map.of(LIBRARIES, "true"));
    submitted.put("start_date", given.get("start"));
    submitted.put("end_date", given.get("end"));
    submitted.putAll(coordinator.ordering(period));
    return submitted;
  }

  /**
   * One for each parameter of the workflow: Hue's page drops any other, and adds blanks for those
   * left out.
   */
  private ArrayNode variables() {
    Map<String, ObjectNode> variables = new LinkedHashMap<>();
    parameters.forEach((name, value) -> variables.put(name, variable(name, filledIn(value))));
    variables.remove(LIBRARIES);
    coordinator.passed().forEach((name, value) -> variables.put(name, variable(name, value)));
    variables.put("day", variable("day", coordinator.clock().periodUnderCron()));
    gates(coordinator).forEach(gate -> variables.put(gate.name(), dataset(gate)));
    return Json.array().addAll(variables.values());
  }

  /** Those that Hue has a form for: one instance, or a range. */
  static List<Gate> gates(Coordinator coordinator) {
    return coordinator.gates().stream()
        .filter(gate -> gate.awaited().isRange() || gate.awaited().instances().size() == 1)
        .toList();
  }

  private ObjectNode dataset(Gate gate) {
    Gate.Dataset dataset = gate.dataset();
    List<String> instances = gate.awaited().instances();
    ObjectNode variable =
        variable(gate.name(), filledIn(dataset.uri()))
            .put("dataset_type", "input_path")
            .put("show_advanced", true)
            .put("use_done_flag", !dataset.flag().isEmpty())
            .put("done_flag", dataset.flag())
            .put("timezone", dataset.zone())
            .put("start", dataset.initialInstance())
            .put("instance_choice", gate.awaited().isRange() ? "range" : "single")
            .put("is_advanced_start_instance", true)
            .put("advanced_start_instance", instances.get(0));
    if (gate.awaited().isRange()) {
      variable.put("is_advanced_end_instance", true).put("advanced_end_instance", instances.get(1));
    }
    return frequency(variable, dataset.frequency());
  }

  private static ObjectNode frequency(ObjectNode holder, Grain grain) {
    return holder
        .put("frequency_number", PeriodClock.units(grain))
        .put("frequency_unit", PeriodClock.unit(grain));
  }

  private ObjectNode variable(String name, String value) {
    ObjectNode variable =
        Json.object()
            .put("workflow_variable", name)
            .put("dataset_type", "parameter")
            .put("dataset_variable", value);
    variable.put("uuid", name + "-00000000-0000-4000-8000").put("shared_dataset_uuid", "");
    variable.put("show_advanced", false).put("use_done_flag", true).put("done_flag", "_SUCCESS");
    variable.put("timezone", "UTC").put("same_timezone", false);
    variable
        .put("start", coordinator.clock().start(application.pipeline().schedule().first()))
        .put("same_start", false);
    variable.put("frequency_number", 1).put("frequency_unit", "days").put("same_frequency", false);
    variable.put("instance_choice", "default");
    for (String end : List.of("start", "end")) {
      variable.put(end + "_instance", "0").put("is_advanced_" + end + "_instance", false);
      variable.put("advanced_" + end + "_instance", "${coord:current(0)}");
    }
    return variable;
  }

  /**
   * A variable is passed to the workflow only, so the coordinator's own text cannot refer to one.
   */
  private String filledIn(String text) {
    return Pattern.compile("\\$\\{(\\w+)}")
        .matcher(text)
        .replaceAll(
            found -> {
              String value = parameters.get(found.group(1));
              return Matcher.quoteReplacement(value == null ? found.group() : filledIn(value));
            });
  }

  private ArrayNode deadline(long minutes) {
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "nominal-time",
                "${coord:nominalTime()}",
                "should-end",
                "${" + minutes + " * MINUTES}"));
    String address = application.pipeline().schedule().mailTo();
    if (address != null) {
      values.putAll(Map.of("alert-events", "end_miss", "alert-contact", address));
    }
    return Json.sla(true, values);
  }
}
