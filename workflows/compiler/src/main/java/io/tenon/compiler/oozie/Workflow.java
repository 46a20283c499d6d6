package io.tenon.compiler.oozie;

import static java.util.Objects.requireNonNull;

import io.tenon.compiler.model.Invocation;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.model.Template;
import io.tenon.jobs.catalog.MetastoreSettings;
import io.tenon.jobs.hive.DeclareTables;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.step.Lookback;
import io.tenon.jobs.step.StepCall;
import io.tenon.jobs.step.WorkflowSteps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's workflow, before it is written as XML or as a document for Hue. */
public final class Workflow {
  public static final String SCHEMA = "uri:oozie:workflow:0.5";

  /** The file systems for which Oozie fetches a token. */
  public static final String FILE_SYSTEMS = "mapreduce.job.hdfs-servers";

  public static final String MAIN_CLASS = "io.tenon.jobs.JobMain";
  public static final String END = "End";
  public static final String KILL = "Kill";
  public static final String MAIL = "Mail-failure";
  public static final String REGISTER = "Register-in-Hive";
  public static final String DECLARE = "Declare-for-Hive";

  /** What {@link #DECLARE} writes, and {@link #REGISTER} runs. */
  public static final String REGISTER_SCRIPT = "/user/${wf:user()}/.tenon-hive/${wf:id()}.hql";

  /** Oozie has no message for a launcher that died before Tenon's code began in it. */
  public static final String FAILURE =
      "${empty wf:errorMessage(wf:lastErrorNode()) ? concat('The launcher died as it started. See why: yarn application -status ', wf:actionExternalId(wf:lastErrorNode())) : wf:errorMessage(wf:lastErrorNode())}";

  public static final String MAIL_BODY = FAILURE + "\n\nWorkflow: ${wf:id()}";

  /** The names of Oozie's credentials. */
  public static final String HBASE = "hbase";

  public static final String METASTORE = "hcat";

  /** The parameter that stands for {@code --allow-vanished}. */
  public static final String ALLOW_VANISHED = "allowVanished";

  /**
   * The parameter that says how many earlier periods a run mends, which only a scheduled one does.
   */
  public static final String MEND_LAST = "mendLast";

  public static final String LOOK_BACK = "Look-back";
  public static final String RETRIES = "${retries}";
  public static final String RETRY_MINUTES = "1";

  /** The settings of tasks and masters that a stock Oozie would also apply to each launcher. */
  private static final Pattern TAKEN_BY_LAUNCHERS =
      Pattern.compile(
          "mapreduce\\.map\\.(memory\\.mb|cpu\\.vcores|java\\.opts|env|maxattempts|log\\.level)"
              + "|mapred\\.(child\\.(env|java\\.opts)|job\\.map\\.memory\\.mb|map\\.max\\.attempts)"
              + "|yarn\\.app\\.mapreduce\\.am\\.(resource\\..*|(admin-)?command-opts|(admin\\.user\\.)?env)");

  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)start|end|kill|mail-failure|is-done|is-scheduled|look-back|declare-for-hive|register-in-hive|(fork|join)-\\d+");

  /**
   * A Java action.
   *
   * @param credentials those for which Oozie is to fetch a token
   */
  public record Action(
      String name,
      List<String> arguments,
      Map<String, String> properties,
      List<String> credentials) {}

  private final Pipeline pipeline;
  private final List<Flow> flow;
  private final Map<String, Action> actions = new LinkedHashMap<>();
  private final Map<String, String> shared = new LinkedHashMap<>();
  private @Nullable MetastoreSettings metastore;

  Workflow(Pipeline pipeline, Site site, Expressions expressions) {
    this.pipeline = pipeline;
    flow = FlowPlanner.plan(pipeline);
    shared.put("mapreduce.job.queuename", "${queueName}");
    // A launcher that restarts kills the jobs begun since this time, by default only its own run's.
    shared.put("oozie.job.launch.time", "1");
    Invocation.shared(pipeline).forEach((name, value) -> shared.put(name, expressions.word(value)));
    SourceNotes.of(pipeline)
        .forEach((name, value) -> shared.put(name, expressions.word(Template.of(value))));
    shared.put(StepCall.FORCE, "${force}");
    shared.put(StepCall.BACKFILL, "${backfill}");
    shared.put(StepCall.ALLOW_VANISHED, "${" + ALLOW_VANISHED + "}");
    new TreeMap<>(site.properties())
        .forEach(
            (name, value) ->
                shared.put(
                    keptFromLauncher(name),
                    name.equals(StepCall.RERUN)
                        ? expressions.word(Template.of(value))
                        : Expressions.literal(value)));
    Set<String> others = FileSystems.withTokens(pipeline, site);
    if (!others.isEmpty()) {
      String added = "${nameNode}," + Expressions.literal(String.join(",", others));
      shared.merge(FILE_SYSTEMS, added, (given, found) -> given + "," + found);
      shared.put(SourceNotes.FILE_SYSTEMS, added);
    }
    List<Step> watched = Alarm.watchedSteps(pipeline);
    for (Step step : pipeline.steps()) {
      Invocation invocation = Invocation.of(pipeline, step);
      Map<String, String> properties = new LinkedHashMap<>();
      invocation
          .properties()
          .forEach((name, value) -> properties.put(name, expressions.word(value)));
      new TreeMap<>(site.stepProperties().getOrDefault(step.name(), Map.of()))
          .forEach(
              (name, value) -> properties.put(keptFromLauncher(name), Expressions.literal(value)));
      if (watched.contains(step)) {
        properties.put(StepCall.SETTLES, "true");
      }
      List<String> arguments = invocation.words().stream().map(expressions::word).toList();
      List<String> credentials =
          new ArrayList<>(
              site.hbaseCredential() && pipeline.usesHBase(step) ? List.of(HBASE) : List.of());
      Map<String, String> settings = new HashMap<>(site.properties());
      settings.putAll(site.stepProperties().getOrDefault(step.name(), Map.of()));
      String own =
          settings.keySet().stream()
              .filter(key -> key.matches("(mapreduce|io)\\.[\\w.-]+"))
              .sorted()
              .collect(Collectors.joining(","));
      if (!own.isEmpty()) {
        properties.put(Settings.OWN_KEYS, own);
      }
      settings.putAll(
          step.hiveInputs().isEmpty() ? Map.of() : pipeline.job(step).output().settings);
      if (!step.hiveInputs().isEmpty() && MetastoreSettings.in(settings::get).isSecured()) {
        credentials.add(METASTORE);
        metastore = MetastoreSettings.in(settings::get);
      }
      actions.put(step.name(), new Action(actionName(step), arguments, properties, credentials));
    }
    if (pipeline.schedule().lookback() > 0
        || pipeline.steps().stream()
            .anyMatch(step -> step.keep().isPresent() || !step.usedInputs().isEmpty())) {
      shared.put(WorkflowSteps.PATH, "${wf:appPath()}");
      Stream.concat(Stream.of("application", "warehouse"), expressions.folders().keySet().stream())
          .forEach(name -> shared.put(WorkflowSteps.PARAMETER + name, "${" + name + "}"));
    }
  }

  /** The parameters that have a default. */
  public Map<String, String> defaults() {
    Map<String, String> defaults =
        new TreeMap<>(
            Map.of(
                ALLOW_VANISHED,
                "false",
                "backfill",
                "false",
                "force",
                "false",
                "queueName",
                "default",
                "retries",
                "2"));
    lookback().ifPresent(action -> defaults.put(MEND_LAST, "0"));
    return defaults;
  }

  /**
   * The action before the steps, which mends earlier periods and so needs all that any step does.
   */
  public Optional<Action> lookback() {
    return pipeline.schedule().lookback() == 0 || !pipeline.hasPeriods()
        ? Optional.empty()
        : Optional.of(
            new Action(
                LOOK_BACK,
                List.of(Lookback.NAME, "${" + MEND_LAST + "}"),
                Map.of(),
                actions.values().stream()
                    .flatMap(action -> action.credentials().stream())
                    .distinct()
                    .toList()));
  }

  public List<Flow> flow() {
    return flow;
  }

  public Action action(Step step) {
    return requireNonNull(actions.get(step.name()));
  }

  /** The configuration of every action. */
  public Map<String, String> sharedProperties() {
    return shared;
  }

  /** The node at which {@code sequence} starts, or {@code next} if it is empty. */
  public String entry(List<Flow> sequence, String next) {
    if (sequence.isEmpty()) {
      return next;
    }
    return sequence.get(0) instanceof Flow.Fork fork
        ? fork.name()
        : action(((Flow.Single) sequence.get(0)).step()).name();
  }

  /** The node that follows the last step. */
  public String afterSteps() {
    return pipeline.hive().url() == null ? END : DECLARE;
  }

  /** The action that writes the script with which the day is registered in Hive. */
  public Action declaration() {
    List<String> words =
        new ArrayList<>(
            List.of(
                DeclareTables.NAME,
                "--tables",
                "${warehouse}/" + pipeline.name(),
                "--database",
                pipeline.hive().database(),
                "--day",
                "${day}",
                "--timezone",
                pipeline.schedule().zone().getId(),
                "--script",
                REGISTER_SCRIPT));
    if (pipeline.schedule().grain() != Grain.DAY) {
      words.addAll(List.of("--every", pipeline.schedule().grain().toString()));
    }
    lookback().ifPresent(action -> words.addAll(List.of("--earlier", "${" + MEND_LAST + "}")));
    pipeline.steps().forEach(step -> words.add(step.name()));
    return new Action(DECLARE, words, Map.of(), List.of());
  }

  /** The metastore that some step reads, if that asks for Kerberos. */
  Optional<MetastoreSettings> securedMetastore() {
    return Optional.ofNullable(metastore);
  }

  /** The node that follows a failure. */
  public String onError() {
    return pipeline.schedule().mailTo() == null ? KILL : MAIL;
  }

  public String mailSubject() {
    return pipeline.name() + " failed for ${day} at ${wf:lastErrorNode()}";
  }

  /** The step's own name, unless a control node has it or it would keep Hue from drawing. */
  private String actionName(Step step) {
    String name = step.name().replaceAll("(?i)(stream)(ing)", "$1-$2");
    if (name.equals(step.name()) && !RESERVED.matcher(name).matches()) {
      return name;
    }
    // No step's name starts with an underscore.
    return "_" + name + "-" + (pipeline.steps().indexOf(step) + 1);
  }

  private static String keptFromLauncher(String key) {
    return TAKEN_BY_LAUNCHERS.matcher(key).matches() ? Settings.FOR_JOBS + key : key;
  }
}
