package io.tenon.jobs.join;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.expr.Clock;
import io.tenon.jobs.hbase.LookupTable;
import io.tenon.jobs.hbase.LookupTables;
import io.tenon.jobs.hbase.OutsideTableOptions;
import io.tenon.jobs.job.Input;
import io.tenon.jobs.job.InputSchemas;
import io.tenon.jobs.job.JobContext;
import io.tenon.jobs.job.OutputOptions;
import io.tenon.jobs.job.QueryJob;
import io.tenon.jobs.job.RowOptions;
import io.tenon.jobs.operator.AsOf;
import io.tenon.jobs.operator.JoinType;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.plan.JoinStrategy;
import io.tenon.jobs.plan.PlanNode;
import io.tenon.jobs.table.PartitionFilter;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of {@code tenon join}. */
@Command(
    name = "join",
    description = "Join two tables on equal keys.",
    footer =
        "%nExample:%n  tenon join --left usage --right cities --on city_id=id --type left --out named")
public final class JoinJob implements QueryJob {
  @Input(Input.Form.TABLE)
  @Option(names = "--left", required = true, paramLabel = "PATH", description = "The left table.")
  String left = "";

  @Input(Input.Form.TABLE)
  @Option(
      names = "--right",
      required = true,
      paramLabel = "PATH|hbase:TABLE",
      description =
          "The right table: files, the folder of an hbase-load, or someone else's HBase table.")
  String right = "";

  @Option(
      names = "--on",
      required = true,
      paramLabel = "LEFT[=RIGHT][,...]",
      description = "The keys.")
  String on = "";

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      converter = TypeWord.class,
      description = "inner (the default), left, right, full, left-semi or left-anti.")
  JoinType type = JoinType.INNER;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      converter = StrategyWord.class,
      description = "auto (the default), map, hbase, semi or reduce.")
  JoinStrategy strategy = JoinStrategy.AUTO;

  @Option(
      names = "--right-prefix",
      paramLabel = "TEXT",
      description = "Put before a right column whose name is taken. The default is right_.")
  String rightPrefix = "right_";

  @Option(
      names = "--as-of",
      paramLabel = "COL",
      description =
          "Match only the version of a history table that was valid on this left column's date.")
  @Nullable String asOf;

  @Mixin OutsideTableOptions outside = new OutsideTableOptions();
  @Mixin RowOptions rows = new RowOptions();
  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public OutputOptions output() {
    return output;
  }

  /**
   * Which names are the right side's depends on the left side's columns, so its partitions are
   * pruned later.
   */
  @Override
  public PartitionFilter partitionFilter(String flag) {
    return flag.equals("left") && !type.keepsUnmatched(Side.RIGHT) && !checks().readMatched()
        ? rows.partitionFilter(output.zone)
        : PartitionFilter.NONE;
  }

  @Override
  public boolean usesHBase() {
    return strategy == JoinStrategy.HBASE || LookupTables.isOutside(right);
  }

  @Override
  public boolean matchesRows() {
    return true;
  }

  @Override
  public PlanNode query(InputSchemas inputs) throws IOException {
    PlanNode rightRows = new PlanNode.Scan("right", rightSchema(inputs));
    return join(new PlanNode.Scan("left", inputs.of("left")), rightRows);
  }

  @Override
  public PlanNode queryToRun(JobContext context) throws IOException {
    Schema rightSchema = rightSchema(context);
    PlanNode leftRows = new PlanNode.Scan("left", context.of("left"));
    LookupTable lookups = lookups(context, keys(leftRows.schema(), rightSchema));
    if (lookups == null) {
      return join(leftRows, new PlanNode.Scan("right", rightSchema));
    }
    String reason =
        strategy == JoinStrategy.HBASE ? "named by --strategy" : "the right side is in HBase";
    return join(
        leftRows,
        new PlanNode.Lookup(
            lookups,
            reason,
            configuration -> lookups.prepare(configuration, context.environment().hbase())));
  }

  /** Also refuses the flags that do not go together, whatever the tables are. */
  private Schema rightSchema(InputSchemas inputs) throws IOException {
    boolean isOutside = LookupTables.isOutside(right);
    if (LookupTables.isOutside(left)) {
      throw WrongCallException.ofFlag(
          "--left",
          " cannot be an HBase table. Swap the sides, so that " + left + " is looked up.");
    }
    if (isOutside && strategy != JoinStrategy.AUTO && strategy != JoinStrategy.HBASE) {
      throw new WrongCallException(
              right + " can only be joined with --strategy hbase, not " + strategy)
          .about("--strategy");
    }
    if (!isOutside && outside.isGiven()) {
      throw new WrongCallException(
          "HBase encodings are declared only for --right hbase:TABLE, and --right is " + right);
    }
    JoinStrategy used = isOutside ? JoinStrategy.HBASE : strategy;
    if ((used == JoinStrategy.MAP || used == JoinStrategy.HBASE)
        && !type.allowsBroadcast(Side.RIGHT)) {
      throw new WrongCallException(
              "The "
                  + used
                  + " strategy cannot give a "
                  + type
                  + " join, because no mapper knows which right rows the others matched. Use --strategy reduce, semi or auto, with files on the right.")
          .about("--strategy");
    }
    if (asOf != null && type.keepsUnmatched(Side.RIGHT)) {
      throw WrongCallException.ofFlag(
          "--as-of",
          " cannot be used with a " + type + " join. Use inner, left, left-semi or left-anti.");
    }
    return isOutside ? outside.schema() : inputs.of("right");
  }

  /** The right side in HBase, if that is where it is to be read. */
  private @Nullable LookupTable lookups(JobContext context, JoinKeys keys) throws IOException {
    List<Integer> key = keys.rightPositions();
    if (LookupTables.isOutside(right)) {
      return outside.open(right, key);
    }
    Table table = context.table("right");
    if (strategy == JoinStrategy.HBASE && !LookupTables.isLoad(table)) {
      throw WrongCallException.ofFlag(
          "--strategy",
          " hbase needs the right side in HBase, and "
              + right
              + " is not. Load it with tenon hbase-load, and give that job's --out as --right.");
    }
    boolean suits =
        LookupTables.canServe(
                table,
                key,
                Engine.taskMemory(context.configuration(), context.table("left").bytes()))
            && keys.suitHBase()
            && type.allowsBroadcast(Side.RIGHT);
    return strategy == JoinStrategy.HBASE || (strategy == JoinStrategy.AUTO && suits)
        ? LookupTables.ofLoad(table, key)
        : null;
  }

  private JoinKeys keys(Schema leftSchema, Schema rightSchema) {
    JoinKeys keys =
        WrongCallException.inFlag("--on", () -> JoinKeys.parse(on, leftSchema, rightSchema));
    if (usesHBase()) {
      keys.requireSuitHBase();
    }
    return keys;
  }

  private PlanNode join(PlanNode leftRows, PlanNode rightRows) {
    Schema leftSchema = leftRows.schema();
    Schema rightSchema = rightRows.schema();
    JoinKeys keys = keys(leftSchema, rightSchema);
    Clock clock = output.zone.clock();
    String day = asOf;
    AsOf version =
        day == null
            ? null
            : WrongCallException.inFlag(
                "--as-of", () -> AsOf.of(day, leftSchema, rightSchema, clock));
    boolean countsMatches = checks().readMatched();
    PlanNode.Join join =
        PlanNode.Join.of(
            leftRows,
            rightRows,
            new PlanNode.JoinTerms(
                type,
                keys.columns(Side.LEFT),
                keys.columns(Side.RIGHT),
                version,
                strategy,
                countsMatches));
    PlanNode named =
        type.pairs()
            ? new PlanNode.Project(
                join,
                JoinedColumns.of(type, leftSchema, rightSchema, keys, rightPrefix, version)
                    .from(join))
            : join;
    return rows.project(rows.filter(named, clock), clock);
  }

  /** The constant that a word names, in any letter case and with a space, dash or underscore. */
  private static <T> T named(String word, T[] choices, String plural) {
    String wanted = word.strip().toLowerCase(Locale.ROOT).replaceAll("[ _-]+", "-");
    List<String> names = Stream.of(choices).map(String::valueOf).toList();
    if (!names.contains(wanted)) {
      throw new CommandLine.TypeConversionException(
          "'" + word + "' is not known. " + Near.hint(wanted, names, plural));
    }
    return choices[names.indexOf(wanted)];
  }

  static final class TypeWord implements CommandLine.ITypeConverter<JoinType> {
    @Override
    public JoinType convert(String word) {
      return named(word.replaceFirst("(?i)[ _-]outer\\s*$", ""), JoinType.values(), "types");
    }
  }

  static final class StrategyWord implements CommandLine.ITypeConverter<JoinStrategy> {
    @Override
    public JoinStrategy convert(String word) {
      return named(word, JoinStrategy.values(), "strategies");
    }
  }
}
