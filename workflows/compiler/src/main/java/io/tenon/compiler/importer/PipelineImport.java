package io.tenon.compiler.importer;

import io.tenon.compiler.model.JobKeys;
import io.tenon.compiler.oozie.SourceNotes;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.step.StepCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/**
 * A pipeline that was read from a workflow.
 *
 * @param files {@link #FILE} and the schemas and queries that it names, by their names
 * @param notes all that is left out or works otherwise, each with the reason
 */
public record PipelineImport(Map<String, String> files, List<String> notes) {
  public static final String FILE = "pipeline.yaml";

  /** Takes Hue's export, or a workflow with its coordinator, and any files that those name. */
  public static PipelineImport of(List<Path> paths) throws IOException {
    Notes notes = new Notes();
    Given given = new Given(paths, notes);
    FoundWorkflow workflow = choose(given.workflows, notes);
    List<FoundCoordinator> scheduled =
        given.coordinators.stream().filter(each -> !each.isDerived()).toList();
    scheduled.stream()
        .skip(1)
        .forEach(
            other ->
                notes.leftOut(
                    "The coordinator '" + other.name() + "'", "a pipeline has one schedule"));
    Optional<FoundCoordinator> coordinator = scheduled.stream().findFirst();

    String name =
        ImportedSteps.plainName(
            workflow
                .shared()
                .getOrDefault(
                    StepCall.PIPELINE, workflow.name().replaceAll("[_ -]*\\$\\{[^}]*}", "")));
    ImportedSchedule schedule = new ImportedSchedule(workflow, coordinator, notes);
    Words words = new Words(name, parameters(workflow, coordinator), schedule.dated);
    Shipped shipped = new Shipped(given);
    ImportedSteps steps = new ImportedSteps(name, workflow, words, shipped, notes);
    if (steps.steps.isEmpty()) {
      throw new WrongCallException(
          "No action of " + name + " can be a step.\n  " + String.join("\n  ", notes.lines()));
    }

    Map<String, Object> pipeline = new LinkedHashMap<>(Map.of("name", name));
    pipeline.putAll(schedule.keys);
    Set<String> addresses = new LinkedHashSet<>(steps.mailTo);
    Optional.ofNullable(schedule.keys.get("mail-to")).ifPresent(addresses::add);
    pipeline.put("mail-to", String.join(",", addresses));
    pipeline.put("uses", steps.tenonSteps.uses);
    Optional.ofNullable(workflow.shared().get(SourceNotes.DATABASE))
        .ifPresent(value -> steps.hive.put("database", value));
    Optional.ofNullable(workflow.shared().get(SourceNotes.PRINCIPAL))
        .ifPresent(value -> steps.hive.put("principal", value));
    pipeline.put("hive", steps.hive);
    Map<String, Object> settings = steps.settings(workflow.shared());
    pipeline.put(
        "params",
        words.paramsIn(
            texts(List.of(steps.steps, settings, steps.hive)).collect(Collectors.joining("\n")),
            notes));
    pipeline.put(JobKeys.PROPERTIES, settings);
    pipeline.put("steps", steps.steps);
    pipeline.values().removeIf(value -> value.equals("") || value.equals(Map.of()));

    Map<String, String> files = new LinkedHashMap<>(Map.of(FILE, yaml(pipeline, notes)));
    files.putAll(shipped.files);
    return new PipelineImport(files, notes.lines());
  }

  /** Hue exports a workflow together with those that it calls. */
  private static FoundWorkflow choose(List<FoundWorkflow> workflows, Notes notes) {
    List<FoundWorkflow> callers =
        workflows.stream()
            .filter(
                each ->
                    each.actions().stream().anyMatch(action -> action.type().equals("subworkflow")))
            .toList();
    List<FoundWorkflow> candidates = callers.isEmpty() ? workflows : callers;
    if (candidates.size() != 1) {
      throw new WrongCallException(
          workflows.isEmpty()
              ? "These files hold no workflow. Give its workflow.xml, or export it from Hue."
              : "These files hold several workflows: "
                  + workflows.stream().map(FoundWorkflow::name).collect(Collectors.joining(", "))
                  + ". Import one at a time.");
    }
    workflows.stream()
        .filter(other -> !other.equals(candidates.get(0)))
        .forEach(
            other ->
                notes.leftOut(
                    "The workflow '" + other.name() + "'",
                    "it is a pipeline of its own. Import it alone"));
    return candidates.get(0);
  }

  /** What the workflow runs with: its coordinator's values, over its own. */
  private static Map<String, String> parameters(
      FoundWorkflow workflow, Optional<FoundCoordinator> coordinator) {
    Map<String, String> values = new HashMap<>(workflow.parameters());
    coordinator.ifPresent(
        found -> {
          values.putAll(found.parameters());
          Map<String, String> own = Map.copyOf(values);
          found
              .passed()
              .forEach(
                  (name, value) -> {
                    // A mere copy would lose the way in which the value is written.
                    if (!Variables.fill(value, own)
                        .equals(Variables.fill("${" + name + "}", own))) {
                      values.put(name, Variables.fill(value, own));
                    }
                  });
        });
    return values;
  }

  private static Stream<String> texts(Object value) {
    return value instanceof Map<?, ?> map
        ? texts(map.values())
        : value instanceof Collection<?> items
            ? items.stream().flatMap(PipelineImport::texts)
            : Stream.of(value.toString());
  }

  private static String yaml(Map<String, Object> pipeline, Notes notes) {
    DumpSettings style =
        DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).setSplitLines(false).build();
    return notes.lines().stream().map(note -> "# " + note + "\n").collect(Collectors.joining())
        + new Dump(style).dumpToString(unquoted(pipeline));
  }

  /** A pipeline reads every value as text, so numbers and switches need no quotes. */
  private static Object unquoted(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, item) -> copy.put(key, unquoted(item)));
      return copy;
    }
    if (value instanceof String text && text.matches("0|[1-9]\\d{0,8}|true")) {
      return text.equals("true") ? (Object) true : (Object) Integer.valueOf(text);
    }
    return value;
  }
}
