package io.tenon.compiler.hue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Flow;
import io.tenon.compiler.oozie.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A workflow as Hue's editor keeps it: nodes, from which it writes XML, and rows that draw them.
 */
final class WorkflowNodes {
  // Hue's page has these ids written into it.
  private static final String START_ID = "3f107997-04cc-8733-60a9-a4bb62cebffc";
  private static final String END_ID = "33430f0f-ebfa-c3ec-f237-3e77efa03d0a";
  private static final String KILL_ID = "17c9c895-5a16-7443-bb81-f34b30b21548";
  private static final int FULL_WIDTH = 12;

  private final Pipeline pipeline;
  private final Workflow workflow;
  private final String application;
  private final ArrayNode nodes = Json.array();
  private final ArrayNode rows = Json.array();

  /** The folder {@code application} holds the compiled files on the cluster. */
  WorkflowNodes(Pipeline pipeline, Workflow workflow, String application) {
    this.pipeline = pipeline;
    this.workflow = workflow;
    this.application = application;
    String first = workflow.entry(workflow.flow(), Workflow.END);
    link(
        add(rows, "Start", "start", Json.object()),
        "to",
        workflow.lookback().map(Workflow.Action::name).orElse(first));
    workflow
        .lookback()
        .ifPresent(action -> action(rows, action.name(), "java", java(action), first));
    sequence(rows, workflow.flow(), workflow.afterSteps());
    String hive = pipeline.hive().url();
    if (hive != null) {
      action(rows, Workflow.DECLARE, "java", java(workflow.declaration()), Workflow.REGISTER);
      action(rows, Workflow.REGISTER, "hive2", registration(hive), Workflow.END);
    }
    add(rows, Workflow.END, "end", Json.object());
    add(rows, Workflow.KILL, "kill", failure());
  }

  ArrayNode nodes() {
    return nodes;
  }

  ArrayNode layout() {
    return Json.array().add(Json.object().put("size", FULL_WIDTH).<ObjectNode>set("rows", rows));
  }

  private void sequence(ArrayNode column, List<Flow> sequence, String after) {
    for (int i = 0; i < sequence.size(); i++) {
      String next = workflow.entry(sequence.subList(i + 1, sequence.size()), after);
      if (sequence.get(i) instanceof Flow.Fork fork) {
        fork(column, fork, next);
      } else {
        Workflow.Action action = workflow.action(((Flow.Single) sequence.get(i)).step());
        action(column, action.name(), "java", java(action), next);
      }
    }
  }

  private void fork(ArrayNode column, Flow.Fork fork, String next) {
    ArrayNode paths =
        add(column, fork.name(), "fork", Json.object().put("join_id", id(fork.joinName())));
    ObjectNode row = column.addObject();
    row.putArray("widgets");
    ArrayNode columns = row.putArray("columns");
    for (List<Flow> branch : fork.branches()) {
      link(paths, "to", workflow.entry(branch, fork.joinName())).put("condition", "${ 1 gt 0 }");
      int size = Math.max(1, FULL_WIDTH / fork.branches().size());
      sequence(columns.addObject().put("size", size).putArray("rows"), branch, fork.joinName());
    }
    link(
        add(column, fork.joinName(), "join", Json.object().put("fork_id", id(fork.name()))),
        "to",
        next);
  }

  private void action(
      ArrayNode column, String name, String type, ObjectNode properties, String next) {
    ArrayNode children = add(column, name, type, properties);
    link(children, "to", next);
    link(children, "error", Workflow.KILL);
  }

  private ObjectNode java(Workflow.Action action) {
    ObjectNode properties = common(action.credentials());
    properties.put("jar_path", application + "/" + HueDocuments.NO_JAR);
    properties
        .put("main_class", Workflow.MAIN_CLASS)
        .put("capture_output", false)
        .putArray("java_opts");
    List<String> jars = new ArrayList<>(List.of(application + "/workflow/lib/tenon-jobs.jar"));
    pipeline.extraJars().forEach(jar -> jars.add(application + "/workflow/lib/" + jar));
    properties.set("files", Json.values(jars));
    properties.set("arguments", Json.values(action.arguments()));
    return properties.set("job_properties", Json.named(action.properties()));
  }

  private ObjectNode registration(String url) {
    ObjectNode properties =
        common(pipeline.hive().principal() == null ? List.of() : List.of("hive2"));
    properties
        .put("script_path", Workflow.REGISTER_SCRIPT)
        .put("jdbc_url", url)
        .put("password", "");
    properties.putArray("arguments");
    properties.putArray("job_properties");
    return properties.set("parameters", Json.array());
  }

  /** Hue has no place to draw an action that only failures reach: its kill node sends the mail. */
  private ObjectNode failure() {
    String address = pipeline.schedule().mailTo();
    ObjectNode properties =
        Json.object().put("message", Workflow.FAILURE).put("enableMail", address != null);
    return address == null
        ? properties
        : properties
            .put("to", address)
            .put("cc", "")
            .put("subject", workflow.mailSubject())
            .put("body", Workflow.MAIL_BODY);
  }

  private static ObjectNode common(List<String> credentials) {
    ObjectNode properties = Json.object().put("job_xml", "");
    List.of("files", "archives", "prepares").forEach(properties::putArray);
    credentials.forEach(properties.putArray("credentials")::add);
    properties.set("retry_max", Json.values(List.of(Workflow.RETRIES)));
    properties.set("retry_interval", Json.values(List.of(Workflow.RETRY_MINUTES)));
    return properties.set("sla", Json.noSla());
  }

  /** Adds a node with its row, and returns the list of its links. */
  private ArrayNode add(ArrayNode column, String name, String type, ObjectNode properties) {
    ObjectNode row = column.addObject();
    ObjectNode widget = row.putArray("widgets").addObject().put("id", id(name)).put("name", name);
    widget
        .put("widgetType", type + "-widget")
        .put("size", FULL_WIDTH)
        .put("offset", 0)
        .putObject("properties");
    row.putArray("columns");
    ObjectNode node =
        nodes.addObject().put("id", id(name)).put("name", name).put("type", type + "-widget");
    node.set("properties", properties);
    return node.putArray("children");
  }

  private static ObjectNode link(ArrayNode children, String kind, String target) {
    return children.addObject().put(kind, id(target));
  }

  /** Hue colours a running node by finding its name, in lower case, in an id. */
  private static String id(String name) {
    return switch (name) {
      case "Start" -> START_ID;
      case Workflow.END -> END_ID;
      case Workflow.KILL -> KILL_ID;
      default -> name.toLowerCase(Locale.ROOT) + "-00000000-0000-4000-8000";
    };
  }
}
