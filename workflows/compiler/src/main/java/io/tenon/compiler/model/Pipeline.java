package io.tenon.compiler.model;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.Jobs;
import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.ResultLayout;
import io.tenon.jobs.job.TableJob;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Placeholder;
import io.tenon.jobs.period.Selection;
import io.tenon.jobs.period.Timeline;
import io.tenon.jobs.settings.ExtraJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/** A pipeline whose file has no mistakes. */
public final class Pipeline {
  private final String name;
  private final Path file;
  private final Map<String, String> settings;
  private final Schedule schedule;
  private final Hive hive;
  private final StepGraph graph;
  private Map<String, ResultLayout> layouts = Map.of();

  Pipeline(
      String name,
      Path file,
      Map<String, String> settings,
      Schedule schedule,
      Hive hive,
      StepGraph graph) {
    this.settings = settings;
    this.hive = hive;
    this.name = name;
    this.file = file;
    this.schedule = schedule;
    this.graph = graph;
  }

  /**
   * Reads a pipeline file, or the {@code pipeline.yaml} of a folder, and reports all its mistakes
   * together. Columns are checked as far as schema files and {@code data} tell them.
   *
   * @param settings values that replace those under {@code params}
   */
  public static Pipeline read(Path path, Map<String, String> settings, DataSchemas data)
      throws IOException {
    return new Uses(data).read(path, settings);
  }

  public static Pipeline read(Path path, Map<String, String> settings) throws IOException {
    return read(path, settings, DataSchemas.NONE);
  }

  public String name() {
    return name;
  }

  /** The pipeline's file, as an absolute path. */
  public Path file() {
    return file;
  }

  /** The values of {@code --set} that apply to it. */
  public Map<String, String> settings() {
    return settings;
  }

  /**
   * The other pipelines whose steps it reads, directly or not. Each comes after those that it
   * reads.
   */
  public List<Pipeline> used() {
    Map<String, Pipeline> all = new LinkedHashMap<>();
    for (Pipeline direct :
        steps().stream()
            .flatMap(step -> step.usedInputs().stream())
            .map(UsedInput::pipeline)
            .distinct()
            .toList()) {
      direct.used().forEach(further -> all.putIfAbsent(further.name(), further));
      all.putIfAbsent(direct.name(), direct);
    }
    return List.copyOf(all.values());
  }

  public Path folder() {
    return requireNonNull(file.getParent());
  }

  public Schedule schedule() {
    return schedule;
  }

  public Hive hive() {
    return hive;
  }

  /** The steps in the file's order, except that each comes after those that it needs. */
  public List<Step> steps() {
    return graph.ordered();
  }

  public Step step(String stepName) {
    return graph
        .find(stepName)
        .orElseThrow(
            () ->
                new WrongCallException(
                    "Pipeline %s has no step '%s'. %s"
                        .formatted(name, stepName, Near.hint(stepName, graph.names(), "steps"))));
  }

  /** The steps that must have ended before {@code step} starts on the same day. */
  public List<Step> needs(Step step) {
    return graph.needs(step);
  }

  /** All that {@code step} needs, directly or not, in running order. */
  public List<Step> upstream(Step step) {
    return graph.upstream(step);
  }

  /** Whether {@code step} runs for each day. A history step does, though its table is undated. */
  public boolean isDated(Step step) {
    return graph.isDated(step);
  }

  public boolean hasPeriods() {
    return steps().stream().anyMatch(this::isDated);
  }

  /** Whether {@code step} publishes a folder for each day. */
  public boolean isPartitioned(Step step) {
    return isDated(step) && !step.isHistory();
  }

  /** Whether the order of periods matters: some step reads an earlier one, or keeps history. */
  public boolean readsEarlierPeriods() {
    return steps().stream().anyMatch(Step::isHistory) || !readByLaterPeriods().isEmpty();
  }

  /** The steps that a later period reads, itself or through a history. */
  public List<Step> readByLaterPeriods() {
    return steps().stream()
        .flatMap(
            step ->
                step.stepInputs().stream()
                    .filter(input -> step.isHistory() || input.window().holdsEarlier()))
        .map(StepInput::step)
        .distinct()
        .map(this::step)
        .toList();
  }

  /** What {@code step} reads of steps. */
  public List<Link> links(Step step) {
    return step.inputs().stream().flatMap(input -> link(input).stream()).toList();
  }

  public Optional<Link> link(Source source) {
    Timeline own = schedule.timeline();
    if (source instanceof UsedInput used) {
      return Optional.of(
          new Link(
              used.flag(),
              used.alias() + ":" + used.step().name(),
              used.pipeline(),
              used.step(),
              new Selection(own, used.window(), used.pipeline().schedule.timeline())));
    }
    return source instanceof StepInput input
        ? Optional.of(
            new Link(
                input.flag(),
                input.step(),
                this,
                step(input.step()),
                new Selection(own, input.window(), own)))
        : Optional.empty();
  }

  /** The data files of all steps. */
  public List<FileInput> fileInputs() {
    return steps().stream().flatMap(step -> step.fileInputs().stream()).toList();
  }

  /** The folder that holds a step's table, or its days. */
  public Template table(Step step) {
    return Template.of(new Template.Warehouse(), new Template.Text("/" + name + "/" + step.name()));
  }

  /** The folder that {@code step} publishes, so many periods before the one being built. */
  public Template output(Step step, int before) {
    if (!isPartitioned(step)) {
      return table(step);
    }
    boolean hourly = schedule.grain() == Grain.HOUR;
    Template day =
        table(step)
            .then(
                Template.of(
                    new Template.Text("/dt="),
                    new Template.Time(
                        new Placeholder(
                            hourly ? Grain.DAY : schedule.grain(), before, Grain.DAY.pattern()))));
    return hourly
        ? day.then(
            Template.of(
                new Template.Text("/hr="),
                new Template.Time(new Placeholder(Grain.HOUR, before, "HH"))))
        : day;
  }

  public String output(Step step, Period period, String warehouse) {
    return table(step, warehouse) + (isPartitioned(step) ? "/" + period.folder() : "");
  }

  public String table(Step step, String warehouse) {
    return warehouse + "/" + name + "/" + step.name();
  }

  /**
   * Where an input lies. That of a range, or of another pipeline, is the path of any one of its
   * periods.
   */
  public Template path(Source source) {
    if (source instanceof StepInput input) {
      return output(step(input.step()), input.window().isRange() ? 0 : -input.window().to());
    }
    if (source instanceof UsedInput used) {
      return used.pipeline().output(used.step(), 0);
    }
    return source instanceof HiveInput table
        ? Template.of(table.name())
        : ((FileInput) source).path();
  }

  /**
   * Refuses paths into the folders of its steps, and of those that it uses, which only the
   * warehouse shows.
   */
  public void requireNoPathsInto(String warehouse) {
    StepPaths.refuse(this, warehouse);
  }

  /** The schema of a step's table, if it could be told when the file was read. */
  public Optional<Schema> schema(Step step) {
    return layout(step).map(ResultLayout::schema);
  }

  /** The same, with the columns that it is partitioned by. */
  public Optional<ResultLayout> layout(Step step) {
    return Optional.ofNullable(layouts.get(step.name()));
  }

  /** Lets each job check its flags against its inputs' columns. */
  void checkColumns(DataSchemas data, Mistakes mistakes, Set<String> incomplete)
      throws IOException {
    layouts = new ColumnCheck(this, data, mistakes, incomplete).run();
  }

  StepGraph graph() {
    return graph;
  }

  /** The job of {@code step} with the flags of the first day, to be asked what it declares. */
  public TableJob job(Step step) {
    return call(step).job();
  }

  JobCall call(Step step) {
    return Jobs.parse(
        Invocation.of(this, step).words().stream()
            .map(word -> word.render(schedule.first(), "/warehouse"))
            .toList());
  }

  /** Whether the step's flags name HBase, or it reads a step that loads a table there. */
  public boolean usesHBase(Step step) {
    return job(step).usesHBase()
        || links(step).stream()
            .anyMatch(link -> link.pipeline().job(link.step()).storesRowsInHBase());
  }

  /** The names of the jars that its workflow needs beside the jobs' own. */
  public List<String> extraJars() {
    List<String> jars = new ArrayList<>();
    if (steps().stream().anyMatch(step -> call(step).needsSqlJar())) {
      jars.add(ExtraJar.SQL.fileName());
    }
    if (steps().stream().anyMatch(this::usesHBase)) {
      jars.add(ExtraJar.HBASE.fileName());
    }
    return jars;
  }
}
