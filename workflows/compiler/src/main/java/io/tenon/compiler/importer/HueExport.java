package io.tenon.compiler.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenon.compiler.hue.HueDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reads the documents that Hue's editor exports, and that {@code hue.json} holds. */
final class HueExport {
  private static final Map<String, String> FIELDS =
      Map.of(
          "main_class", "main-class", "script_path", "script", "jdbc_url", "jdbc-url", "to", "to");
  private static final List<String> EXTRAS =
      List.of("prepares", "java_opts", "files", "archives", "job_xml");

  final List<FoundWorkflow> workflows = new ArrayList<>();
  final List<FoundCoordinator> coordinators = new ArrayList<>();
  final Map<String, String> shippedFiles = new HashMap<>();

  /** The text of each saved query, by its document's uuid. */
  private final Map<String, String> queries = new HashMap<>();

  private final Notes notes;

  HueExport(JsonNode documents, Notes notes) throws IOException {
    this.notes = notes;
    List<JsonNode> bodies = new ArrayList<>();
    for (JsonNode document : documents) {
      JsonNode fields = document.path("fields");
      String type = fields.path("type").asText();
      if (fields.path("is_history").asBoolean() || type.equals("directory")) {
        continue;
      }
      JsonNode body = new ObjectMapper().readTree(fields.path("data").asText());
      switch (type) {
        case "oozie-workflow2" -> bodies.add(body.path("workflow"));
        case "oozie-coordinator2" -> coordinators.add(coordinator(body));
        case "query-hive" ->
            queries.put(
                fields.path("uuid").asText(), body.at("/snippets/0/statement_raw").asText());
        default ->
            notes.leftOut(
                "The document '" + fields.path("name").asText() + "'",
                "it is of the type '" + type + "'");
      }
    }
    bodies.forEach(body -> workflows.add(workflow(body)));
  }

  private FoundWorkflow workflow(JsonNode workflow) {
    Map<String, JsonNode> nodes = new LinkedHashMap<>();
    Map<String, List<String>> successors = new HashMap<>();
    String start = "";
    for (JsonNode node : workflow.path("nodes")) {
      String id = node.path("id").asText();
      nodes.put(id, node);
      successors.put(id, node.path("children").findValuesAsText("to"));
      start = type(node).equals("start") ? id : start;
    }
    List<String> order = FlowOrder.from(start, successors);
    List<FoundAction> actions =
        Stream.concat(order.stream(), nodes.keySet().stream())
            .distinct()
            .flatMap(id -> Stream.ofNullable(nodes.get(id)))
            .filter(node -> !type(node).matches("start|end|fork|join|kill"))
            .map(node -> action(node, !order.contains(node.path("id").asText())))
            .toList();
    JsonNode properties = workflow.path("properties");
    shippedFiles.putAll(named(properties.path(HueDocuments.SHIPPED_FILES)));
    if (properties.at("/sla/0/value").asBoolean()) {
      notes.leftOut("The workflow's SLA", "a pipeline's deadline is a time of day. Add one");
    }
    if (!properties.path("job_xml").asText().isEmpty()) {
      notes.leftOut("The global job-xml " + properties.path("job_xml").asText(), Notes.NO_KEY);
    }
    return new FoundWorkflow(
        workflow.path("name").asText(),
        named(properties.path("parameters")),
        named(properties.path("properties")),
        actions);
  }

  /** A kill node sends mail itself, and a Hive node may point to a saved query. */
  private static String type(JsonNode node) {
    String type = node.path("type").asText().replace("-widget", "");
    return node.at("/properties/enableMail").asBoolean()
        ? "email"
        : type.equals("hive-document") ? "hive2" : type;
  }

  private FoundAction action(JsonNode node, boolean followsFailure) {
    JsonNode properties = node.path("properties");
    Map<String, String> fields = new HashMap<>();
    FIELDS.forEach((hues, oozies) -> fields.put(oozies, properties.path(hues).asText()));
    fields.put("query", queries.getOrDefault(properties.path("uuid").asText(), ""));
    boolean java = type(node).equals("java");
    List<String> extras = new ArrayList<>();
    for (String key :
        java ? EXTRAS : Stream.concat(EXTRAS.stream(), Stream.of("arguments")).toList()) {
      JsonNode given = properties.path(key);
      String element =
          key.equals("java_opts") ? "java-opts" : key.replace('_', '-').replaceFirst("s$", "");
      (given.isArray()
              ? items(given).map(item -> item.path(item.has("value") ? "value" : "name"))
              : Stream.of(given))
          .filter(value -> !value.asText().isEmpty())
          .forEach(value -> extras.add(element + " " + value.asText()));
    }
    if (properties.at("/sla/0/value").asBoolean()) {
      extras.add("SLA");
    }
    return new FoundAction(
        node.path("name").asText(),
        type(node),
        fields,
        items(properties.path(java ? "arguments" : "parameters"))
            .map(item -> item.path("value").asText().strip())
            .toList(),
        named(properties.path("job_properties")),
        extras,
        followsFailure);
  }

  private static FoundCoordinator coordinator(JsonNode body) {
    JsonNode properties = body.path("properties");
    Map<String, String> fields = new HashMap<>();
    fields.put("frequency", properties.path("cron_frequency").asText());
    fields.put("start", properties.path("start").asText());
    fields.put("timezone", properties.path("timezone").asText());
    if (properties.at("/sla/0/value").asBoolean()) {
      properties
          .path("sla")
          .forEach(entry -> fields.put(entry.path("key").asText(), entry.path("value").asText()));
    }
    Map<String, String> passed = new LinkedHashMap<>();
    List<FoundCoordinator.Event> events = new ArrayList<>();
    for (JsonNode variable : body.path("variables")) {
      String name = variable.path("workflow_variable").asText();
      String type = variable.path("dataset_type").asText();
      String value = variable.path("dataset_variable").asText();
      if (type.equals("parameter")) {
        passed.put(name, value);
        continue;
      }
      boolean isInput = type.equals("input_path");
      passed.put(name, "${coord:data" + (isInput ? "In" : "Out") + "('" + name + "')}");
      events.add(
          new FoundCoordinator.Event(
              name,
              isInput,
              value,
              variable.path("same_frequency").asBoolean()
                  ? fields.getOrDefault("frequency", "")
                  : "${coord:"
                      + variable.path("frequency_unit").asText()
                      + "("
                      + variable.path("frequency_number").asText()
                      + ")}",
              (variable.path("same_start").asBoolean() ? properties : variable)
                  .path("start")
                  .asText(),
              instance(variable)));
    }
    return new FoundCoordinator(
        body.path("name").asText(), fields, named(properties.path("parameters")), passed, events);
  }

  private static String instance(JsonNode variable) {
    return switch (variable.path("instance_choice").asText()) {
      case "range" -> "";
      case "single" ->
          variable.path("is_advanced_start_instance").asBoolean()
              ? variable.path("advanced_start_instance").asText()
              : "${coord:current(" + variable.path("start_instance").asText() + ")}";
      default -> "${coord:current(0)}";
    };
  }

  private static Map<String, String> named(JsonNode list) {
    Map<String, String> values = new LinkedHashMap<>();
    list.forEach(item -> values.put(item.path("name").asText(), item.path("value").asText()));
    return values;
  }

  private static Stream<JsonNode> items(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), false);
  }
}
