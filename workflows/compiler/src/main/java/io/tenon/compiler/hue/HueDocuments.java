package io.tenon.compiler.hue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.oozie.Coordinator;
import io.tenon.compiler.oozie.Workflow;
import io.tenon.jobs.period.Grain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes {@code hue.json}: a workflow and its two coordinators, as Hue's editor imports them. */
public final class HueDocuments {
  /** Hue asks each node for a jar, and copies it once for each. This small file takes its place. */
  static final String NO_JAR = "jar-is-under-files.txt";

  /** The workflow's property that holds its schema and query files, so that an export has them. */
  public static final String SHIPPED_FILES = "tenon_files";

  /** No user has this name, so each import makes copies of its own and takes over nobody's. */
  private static final String OWNER = "tenon-compile";

  /** Hue puts a document whose folder it does not know in the importer's home. */
  private static final String UNKNOWN_FOLDER = "00000000-0000-4000-8000-000000000000";

  private final Application application;
  private final Pipeline pipeline;
  private final ArrayNode documents = Json.array();

  private HueDocuments(Application application) {
    this.application = application;
    pipeline = application.pipeline();
  }

  /** The documents and the file that they name, by their paths in the application. */
  public static Map<String, String> files(Application application) {
    return Map.of(
        "hue.json",
        new HueDocuments(application).write(),
        NO_JAR,
        "Hue copies a node's jar each time it submits. So nodes name this file, and have the jar under Files.\n");
  }

  private String write() {
    Map<String, String> parameters = parameters();
    Grain grain = pipeline.schedule().grain();
    add("oozie-workflow2", pipeline.name(), "Builds one " + grain + ".", workflow(parameters));
    for (Coordinator coordinator : application.coordinators()) {
      ObjectNode body =
          new CoordinatorBody(application, coordinator, parameters)
              .of(uuid(pipeline.name()), workspace(coordinator.kind()));
      body.put("uuid", uuid(coordinator.name())).put("name", coordinator.name()).putNull("id");
      String purpose =
          coordinator.isBackfill()
              ? "Builds a range of " + grain + "s."
              : "Builds each " + grain + " as its input lands.";
      add("oozie-coordinator2", coordinator.name(), purpose, body)
          .add(reference(uuid(pipeline.name())));
    }
    return documents.toPrettyString().replace("\r\n", "\n") + "\n";
  }

  /** What the workflow is submitted with. */
  private Map<String, String> parameters() {
    Map<String, String> parameters =
        new LinkedHashMap<>(Map.of("day", application.examplePeriod().toString()));
    parameters.putAll(application.workflow().defaults());
    parameters.putAll(application.commonProperties());
    // Hue keeps a coordinator's dataset only if the workflow has a parameter of its name.
    application
        .coordinators()
        .forEach(
            coordinator ->
                CoordinatorBody.gates(coordinator)
                    .forEach(gate -> parameters.put(gate.name(), "unused")));
    // Hue supplies these itself.
    parameters.keySet().removeAll(List.of("nameNode", "jobTracker"));
    return parameters;
  }

  private ObjectNode workflow(Map<String, String> parameters) {
    WorkflowNodes nodes = new WorkflowNodes(pipeline, application.workflow(), folder());
    ObjectNode body = Json.object().set("layout", nodes.layout());
    ObjectNode workflow =
        body.putObject("workflow")
            .putNull("id")
            .put("uuid", uuid(pipeline.name()))
            .put("name", pipeline.name());
    workflow.set("nodes", nodes.nodes());
    ObjectNode properties =
        workflow.putObject("properties").put("description", "").put("job_xml", "");
    properties.put("deployment_dir", workspace("workflow")).put("schema_version", Workflow.SCHEMA);
    properties.put("show_arrows", true).put("sla_enabled", false).putNull("wf1_id");
    properties.set("properties", Json.named(application.workflow().sharedProperties()));
    properties.set("parameters", Json.named(parameters));
    properties.set("sla", Json.noSla());
    properties.set(SHIPPED_FILES, Json.named(application.shippedFiles()));
    return body;
  }

  /** Hue takes a path with a scheme for a relative one. */
  private String folder() {
    return application.site().application().replaceFirst("^[A-Za-z][\\w+.-]*:(//[^/]*)?", "");
  }

  /**
   * Submitting overwrites the XML in a document's folder, so it is never one that Oozie runs from.
   */
  private String workspace(String kind) {
    return folder() + "/hue/" + kind;
  }

  /** Adds a document, and returns the list of those that it depends on. */
  private ArrayNode add(String type, String name, String description, ObjectNode body) {
    ObjectNode fields =
        documents.addObject().put("model", "desktop.document2").putNull("pk").putObject("fields");
    fields
        .put("type", type)
        .put("name", name)
        .put("description", description)
        .put("uuid", uuid(name));
    fields.put("version", 1).put("is_history", false).putArray("owner").add(OWNER);
    fields.set("parent_directory", reference(UNKNOWN_FOLDER));
    return fields.put("data", body.toString()).putArray("dependencies");
  }

  private static ArrayNode reference(String uuid) {
    return Json.array().add(uuid).add(1).add(false);
  }

  private static String uuid(String name) {
    return UUID.nameUUIDFromBytes((OWNER + "/" + name).getBytes(UTF_8)).toString();
  }
}
