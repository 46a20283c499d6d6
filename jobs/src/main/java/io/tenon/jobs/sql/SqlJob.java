package io.tenon.jobs.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tenon.jobs.catalog.HiveTables;
import io.tenon.jobs.catalog.MetastoreSettings;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.expr.Clock;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.job.CommandOnly;
import io.tenon.jobs.job.Freshness;
import io.tenon.jobs.job.Input;
import io.tenon.jobs.job.InputSchemas;
import io.tenon.jobs.job.InputVersion;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.JobContext;
import io.tenon.jobs.job.JobInput;
import io.tenon.jobs.job.OutputOptions;
import io.tenon.jobs.job.Plan;
import io.tenon.jobs.job.QueryPlan;
import io.tenon.jobs.job.TableJob;
import io.tenon.jobs.job.Unrecorded;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Timeline;
import io.tenon.jobs.print.Printers;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.PartitionFilter;
import io.tenon.jobs.table.Table;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/**
 * The flags of {@code tenon sql}. This class names none of Catalyst's, so that other jobs run
 * without them.
 */
@Command(
    name = "sql",
    description = "Run a Spark SQL or HiveQL query over tables.",
    modelTransformer = SqlJob.MayPrint.class,
    footer =
        "%nExample:%n  tenon sql --table flights=flights --query 'select carrier, count(*) as n from flights group by 1'")
public final class SqlJob implements TableJob {
  private static final String CURRENT_TIME = "current-time";

  // The manifest has the query itself, with its parameters filled in, in place of these three.
  @Unrecorded
  @Option(names = "--query", paramLabel = "TEXT", description = "The query.")
  @Nullable String query;

  @Input(Input.Form.QUERY)
  @Option(names = "--file", paramLabel = "F.sql", description = "The file that holds the query.")
  @Nullable String file;

  @Unrecorded
  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "The value of $${NAME} in the query. Repeats.")
  Map<String, String> params = new LinkedHashMap<>();

  @Input(Input.Form.TABLE)
  @Option(
      names = "--table",
      paramLabel = "NAME=PATH",
      description = "A table, by the name that the query gives it. Repeats.")
  Map<String, String> tables = new LinkedHashMap<>();

  @Input(Input.Form.JAR)
  @Option(
      names = "--jar",
      paramLabel = "F.jar",
      description = "A jar with your Hive functions, or Hive's own hive-exec jar. Repeats.")
  List<String> jars = new ArrayList<>();

  @Unrecorded
  @CommandOnly
  @Option(
      names = "--format",
      paramLabel = "table|csv|json",
      description =
          "Without --out the rows are printed: as aligned columns (the default), CSV or JSON.")
  Printers.@Nullable Format format;

  @CommandOnly
  @Option(names = "--day", hidden = true, description = "The period that a pipeline builds.")
  @Nullable String day;

  @CommandOnly
  @Option(
      names = "--timeline",
      hidden = true,
      description = "The pipeline's, unless that is of days.")
  @Nullable String timeline;

  @CommandOnly
  @Option(
      names = "--run-at",
      hidden = true,
      description =
          "How long after the end of --day its run is due. That is the query's current time.")
  LocalTime runAt = LocalTime.MIDNIGHT;

  @Mixin OutputOptions output = new OutputOptions();

  @CommandLine.Spec CommandSpec command = CommandSpec.create();

  private @Nullable Script script;
  private @Nullable Configuration configuration;
  private List<JobInput> jarInputs = List.of();
  private final Set<String> tableNames = new TreeSet<>();
  private final Map<String, PartitionFilter> filters = new HashMap<>();
  private List<String> inserted = List.of();
  private final Instant started = Instant.now().truncatedTo(ChronoUnit.MICROS);

  @Override
  public OutputOptions output() {
    return output;
  }

  @Override
  public boolean usesSql() {
    return true;
  }

  @Override
  public Optional<Printers.Format> printsAs() {

    return output.out.isEmpty()
        ? Optional.of(requireNonNullElse(format, Printers.Format.TABLE))
        : Optional.empty();
  }

  @Override
  public JobCall complete(JobCall call, Configuration settings) throws IOException {
    if ((query == null) == (file == null)) {
      throw new WrongCallException("sql needs either --query or --file");
    }
    if (format != null && command.commandLine().getParseResult().hasMatchedOption("--out")) {
      throw WrongCallException.ofFlag(
          "--format", " is for printed rows, and with --out they are published");
    }
    ExtraJar.SQL.require("The sql job");
    String text = query != null ? query : read(settings, requireNonNull(file));
    Script read =
        WrongCallException.inFlag(
            flag(), () -> new Script(requireNonNullElse(file, "--query"), text, params::get));
    List<JobInput> inputs =
        new ArrayList<>(
            call.inputs().stream().filter(input -> input.form() != Input.Form.QUERY).toList());
    for (String path : read.jars()) {
      List<String> given =
          inputs.stream()
              .filter(input -> input.form() == Input.Form.JAR)
              .map(JobInput::path)
              .toList();
      if (!isAmong(path, given)) {
        inputs.add(new JobInput("jar." + (given.size() + 1), Input.Form.JAR, path, List.of()));
      }
    }
    tableNames.addAll(tables.keySet());
    if (MetastoreSettings.of(settings).isGiven()
        || MetastoreSettings.in(output.settings::get).isGiven()) {
      tableNames.addAll(WrongCallException.inFlag(flag(), () -> read.hiveTables(tableNames)));
    }
    for (String name : tableNames) {
      if (call.input("table." + name).isEmpty()) {
        inputs.add(
            JobInput.of("table." + name, Input.Form.TABLE, HiveTables.SCHEME + name, output));
      }
    }
    Map<String, List<String>> options = new TreeMap<>(call.options());
    options.put("query", List.of(read.canonical()));
    script = read;
    configuration = settings;
    jarInputs = inputs.stream().filter(input -> input.form() == Input.Form.JAR).toList();
    return new JobCall(call.name(), this, options, inputs);
  }

  @Override
  public PartitionFilter partitionFilter(String flag) {
    return filters.computeIfAbsent(
        flag,
        input ->
            new QueryPartitions(
                requireNonNull(script),
                Set.copyOf(tableNames),
                input,
                output.zone.effective(),
                now()));
  }

  @Override
  public List<String> partitionBy() {
    if (!inserted.isEmpty() && output.partitionBy != null) {
      throw WrongCallException.ofFlag(
          "--partition-by", " is not needed, since the query's INSERT names its partitions");
    }
    return inserted.isEmpty() ? TableJob.super.partitionBy() : inserted;
  }

  /**
   * Whether one of the {@code given} jars stands in for the one that ADD JAR names, by having its
   * file name.
   */
  public static boolean isAmong(String added, List<String> given) {
    return given.stream()
        .anyMatch(path -> new Path(path).getName().equals(new Path(added).getName()));
  }

  /** A function's type is in its jar, and only a jar on this machine is opened for it. */
  @Override
  public Optional<Schema> check(InputSchemas inputs) throws IOException {
    if (!jarInputs.stream().map(JobInput::path).allMatch(path -> new File(path).isFile())) {
      output.zone.clock().markRead();
      return Optional.empty();
    }
    return Optional.of(
        compile(inputs, new Freshness(requireNonNull(configuration))::version, Catalog.Lookups.NONE)
            .plan()
            .schema());
  }

  @Override
  public Plan plan(JobContext context) throws IOException {
    Compiled compiled = compile(context, context::version, new HBaseLookups(context));
    requireNonNull(script).notes().forEach(context.environment().messages()::say);
    Map<String, String> details = new TreeMap<>();
    if (!compiled.random().isEmpty()) {
      details.put("nondeterministic", String.join(", ", compiled.random()));
    }
    if (day == null && script.readsCurrentTime()) {
      details.put(CURRENT_TIME, compiled.now().toString());
    }
    Optional<Table> replaced =
        output.force || isDated() || inserted.isEmpty() ? Optional.empty() : context.published();
    return new SqlPlan(
        QueryPlan.of(compiled.plan(), context), details, replaced.map(Table::manifest));
  }

  @Override
  public boolean isUpToDate(Manifest published, JobContext context) {
    return !published.details().containsKey(CURRENT_TIME);
  }

  private interface Versions {
    InputVersion of(JobInput input) throws IOException;
  }

  private Compiled compile(InputSchemas inputs, Versions versions, Catalog.Lookups lookups)
      throws IOException {
    Configuration settings = requireNonNull(configuration);
    List<UserJars.Jar> found = new ArrayList<>();
    for (JobInput jar : jarInputs) {
      found.add(
          new UserJars.Jar(
              Locations.qualify(settings, jar.path()).toUri(), versions.of(jar).digest()));
    }
    UserJars userJars = new UserJars(found);
    Clock clock = output.zone.clock();

    try {
      Program program = new Program(requireNonNull(script), clock.zone());
      if (!program.functions.isEmpty()) {
        userJars.loader(settings);
      }
      Compiled compiled =
          new Compiler(program, new Catalog(program, tableNames, inputs, lookups), userJars)
              .compile(now(), isDated());
      inserted = compiled.partitions();
      if (compiled.readsZone()) {
        clock.markRead();
      }
      return compiled;
    } catch (WrongCallException e) {
      throw e.flag().isPresent() ? e : e.about(flag());
    }
  }

  private Instant now() {
    if (day == null) {
      return started;
    }
    ZoneId zone = output.zone.inherited();
    Timeline periods =
        timeline == null
            ? new Timeline(Grain.DAY, zone, zone, LocalDate.MIN)
            : Timeline.parse(timeline);
    return periods.due(Period.parse(periods.grain(), day), runAt);
  }

  private boolean isDated() {
    return Period.ofFolder(output.out).isPresent();
  }

  private String flag() {
    return query != null ? "--query" : "--file";
  }

  private static String read(Configuration configuration, String location) throws IOException {
    Path path = Locations.qualify(configuration, location);
    FileSystem files = path.getFileSystem(configuration);
    FileStatus status =
        Locations.status(files, path)
            .filter(FileStatus::isFile)
            .orElseThrow(
                () -> WrongCallException.ofFlag("--file", ": there is no file " + location));
    Script.requireShort(location, status.getLen() / Script.MOST_BYTES_PER_CHARACTER);
    return Script.decode(location, Locations.read(files, path).orElse(new byte[0]));
  }

  /** Lets {@code --out} be left out. */
  static final class MayPrint implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      OptionSpec out = command.findOption("--out");
      command.remove(out);
      return command.addOption(OptionSpec.builder(out).required(false).build());
    }
  }
}
