package io.tenon.compiler.importer;

import static java.util.Objects.requireNonNull;

import io.tenon.compiler.model.JobKeys;
import io.tenon.compiler.oozie.SourceNotes;
import io.tenon.compiler.oozie.Workflow;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.hive.DeclareTables;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.step.Lookback;
import io.tenon.jobs.step.StepCall;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;

/** Finds a place in the pipeline for each node of a workflow, or says why there is none. */
final class ImportedSteps {
  /** The properties that the compiler works out from a pipeline, or that a run gives. */
  private static final Pattern DERIVED =
      Pattern.compile(
          "tenon\\.(step|source|parameter)(\\..*)?|tenon\\.(pipeline|day|every|hours|first-day|timezone|force|backfill|allow-vanished|rerun|workflow)"
              + "|oozie\\.job\\.launch\\.time");

  private static final Pattern OF_THE_CLUSTER =
      Pattern.compile(
          "(oozie|hbase|zookeeper|hive\\.metastore|dfs|fs)\\..*|mapred(uce)?\\.job\\.queue\\.?name|"
              + Pattern.quote(Settings.FOR_JOBS)
              + ".*");

  final Map<String, Map<String, Object>> steps = new LinkedHashMap<>();
  final Map<String, String> hive = new LinkedHashMap<>();
  final Set<String> mailTo = new LinkedHashSet<>();
  final TenonSteps tenonSteps;

  private final FoundWorkflow workflow;
  private final HiveSteps hiveSteps;
  private final Words words;
  private final Notes notes;

  ImportedSteps(String pipeline, FoundWorkflow workflow, Words words, Shipped shipped, Notes notes)
      throws IOException {
    this.workflow = workflow;
    this.words = words;
    this.notes = notes;
    tenonSteps = new TenonSteps(pipeline, workflow.shared(), words, shipped, notes);
    hiveSteps = new HiveSteps(pipeline, words, shipped, notes);
    for (FoundAction action : workflow.actions()) {
      try {
        place(action);
      } catch (WrongCallException e) {
        notes.leftOut(
            "The " + action.type() + " node '" + action.name() + "'",
            String.valueOf(e.getMessage()));
      }
    }
    List<String> order =
        List.of(workflow.shared().getOrDefault(SourceNotes.STEPS, "").split(",", -1));
    for (String name :
        steps.keySet().stream()
            .sorted(
                Comparator.comparing(
                    step -> order.contains(step) ? order.indexOf(step) : order.size()))
            .toList()) {
      steps.put(name, requireNonNull(steps.remove(name)));
    }
  }

  /** The name that a pipeline file allows. */
  static String plainName(String wanted) {
    String name = wanted.replaceAll("[^A-Za-z0-9_-]+", "_").replaceFirst("^[^A-Za-z]+", "");
    return name.isEmpty() ? "imported" : name.substring(0, Math.min(64, name.length()));
  }

  /** Those of some {@code properties} that are settings of jobs. */
  Map<String, Object> settings(Map<String, String> properties) {
    Map<String, Object> settings = new LinkedHashMap<>();
    properties.forEach(
        (key, given) -> {
          String value = key.equals(Workflow.FILE_SYSTEMS) ? ownFileSystems(given) : given;
          if (DERIVED.matcher(key).matches()
              || (value.isEmpty() && !given.isEmpty())
              || (value.equals("${queueName}") && words.filled(value).matches("default|\\$.*"))) {
            return;
          }
          try {
            if (OF_THE_CLUSTER.matcher(key).matches()) {
              throw new WrongCallException("it belongs in the cluster file");
            }
            if (!new ConfigRedactor(new Configuration(false)).redact(key, "").isEmpty()) {
              throw new WrongCallException("it is a secret");
            }
            settings.put(key, words.text(value, false));
          } catch (WrongCallException e) {
            notes.leftOut(
                "The property " + key.replace(Settings.FOR_JOBS, ""),
                String.valueOf(e.getMessage()));
          }
        });
    return settings;
  }

  /** Without the default one, and those that the compiler will find again. */
  private String ownFileSystems(String given) {
    List<String> found =
        List.of(
            workflow.shared().getOrDefault(SourceNotes.FILE_SYSTEMS, "${nameNode}").split(",", -1));
    return Stream.of(given.split(",", -1))
        .map(String::strip)
        .filter(root -> !found.contains(root))
        .collect(Collectors.joining(","));
  }

  private void place(FoundAction action) throws IOException {
    boolean callsTenon = action.field("main-class").equals(Workflow.MAIN_CLASS);
    if (action.type().equals("email") && action.followsFailure()) {
      mailTo.add(words.filled(action.field("to")));
      if (!workflow.shared().containsKey(StepCall.PIPELINE)) {
        notes.add(
            "The mail of '"
                + action.name()
                + "' becomes mail-to, with Tenon's own subject and text.");
      }
    } else if (action.followsFailure()) {
      throw new WrongCallException(
          "only a failure leads to it, and a pipeline does nothing after one but mail");
    } else if (action.field("script").equals(Workflow.REGISTER_SCRIPT)) {
      hive.put("register", words.text(action.field("jdbc-url"), false));
    } else if (action.type().matches("hive2?")) {
      String name = freeName(action.name());
      add(name, hiveSteps.read(action, name), action);
    } else if (callsTenon) {
      if (action.arguments().stream()
          .limit(1)
          .noneMatch(List.of(Lookback.NAME, DeclareTables.NAME)::contains)) {
        String name = freeName(tenonSteps.wantedName(action));
        add(name, tenonSteps.read(action, name), action);
      }
    } else if (!action.type().equals("decision")) {
      throw new WrongCallException("only Tenon's own jobs and Hive's scripts can be steps");
    } else if (!action.name().matches("Is-done|Is-scheduled")) {
      throw new WrongCallException(
          "a pipeline has no conditions, so the steps of every branch run");
    }
  }

  private void add(String name, Map<String, Object> step, FoundAction action) {
    Map<String, Object> settings = settings(action.properties());
    if (step.get(JobKeys.PROPERTIES) instanceof Map<?, ?> own) {
      own.forEach((key, value) -> settings.put(String.valueOf(key), value));
    }
    if (!settings.isEmpty()) {
      step.put(JobKeys.PROPERTIES, settings);
    }
    steps.put(name, step);
    action.extras().stream()
        .filter(
            extra ->
                Stream.of(ExtraJar.values())
                        .noneMatch(jar -> extra.contains("/lib/" + jar.fileName()))
                    && !extra.contains("/lib/tenon-jobs.jar"))
        .forEach(
            extra ->
                notes.leftOut(
                    "The " + extra + " of " + name,
                    extra.startsWith("prepare")
                        ? "a step replaces its table by itself"
                        : Notes.NO_KEY));
  }

  private String freeName(String wanted) {
    String name = plainName(wanted);
    for (int copy = 2; steps.containsKey(name); copy++) {
      name = plainName(wanted) + "_" + copy;
    }
    return name;
  }
}
