package io.tenon.jobs.plan;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.table.BlockWriter;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Runs the stages of one plan as they are finished, and adds up what they count. With no engine it
 * runs nothing, and describes them instead.
 */
final class StageRunner {
  private final Configuration configuration;
  private final @Nullable Engine engine;
  private final List<String> lines = new ArrayList<>();
  private final Map<String, Long> rowsRead = new TreeMap<>();
  private final Map<String, Set<URI>> filesRead = new TreeMap<>();
  private final Map<String, Long> totals = new HashMap<>();
  private final Set<Table> unwritten = new HashSet<>();
  private final List<String> summaries = new ArrayList<>();
  private int stages;

  StageRunner(Configuration configuration, @Nullable Engine engine) {
    this.configuration = configuration;
    this.engine = engine;
  }

  Configuration configuration() {
    return configuration;
  }

  boolean onlyExplains() {
    return engine == null;
  }

  /** Ends a stage by writing its rows to {@code channel}, and runs it. */
  Optional<StageResult> write(Fragment fragment, Channel channel) throws IOException {
    long started = System.nanoTime();
    Optional<StageResult> result = run(fragment.add(new Step.Write(channel)));
    if (result.isPresent()) {
      StageResult done = result.get();
      count(fragment, done);
      summaries.add(
          String.format(
              Locale.ROOT,
              "%s: %d rows in, %d rows out, %.1f s",
              fragment.name(),
              IntStream.range(0, fragment.sources().size()).mapToLong(done::rowsRead).sum(),
              done.rows(channel),
              (System.nanoTime() - started) / 1e9));
    }
    return result;
  }

  /** Ends a stage, and begins one that reads the {@code carried} columns of what it wrote. */
  Fragment restart(Fragment fragment, Schema carried) throws IOException {
    Channel channel = Channel.between("the rows of stage " + (stages + 1), carried);
    Table table =
        write(fragment, channel)
            .map(done -> done.table(channel))
            .orElseGet(() -> new Table(channel.folder(), carried, List.of(), null));
    if (onlyExplains()) {
      unwritten.add(table);
    }
    return Fragment.reading(table);
  }

  /** Writes rows that the plan holds to a file, from which a stage can read them. */
  Table table(PlanNode.Values values) throws IOException {
    String name = "the query's own rows";
    if (engine == null) {
      return new Table(name, values.schema(), List.of(), null);
    }
    Path path = engine.scratchPath("values");
    List<ValueCodec> codecs = Schemas.parts(values.schema()).stream().map(ValueCodec::new).toList();
    BlockWriter out = new BlockWriter(engine.files().create(path), values.schema(), "null");
    try (out) {
      for (List<@Nullable Object> row : values.rows()) {
        for (int i = 0; i < codecs.size(); i++) {
          codecs.get(i).write(row.get(i), out.buffer());
        }
        out.endRow();
      }
    }
    return new Table(
        name,
        values.schema(),
        List.of(new TableFile(path.toUri(), out.bytes(), 0, out.rows())),
        null);
  }

  List<String> summaries() {
    return summaries;
  }

  /** Runs a stage whose counts do not belong to the result. */
  Optional<StageResult> run(Fragment fragment) throws IOException {
    stages++;
    fragment.sources().forEach(this::noteFiles);
    if (engine == null) {
      lines.addAll(fragment.describe(stages));
      return Optional.empty();
    }
    return Optional.of(engine.run(fragment.toStage()));
  }

  /**
   * Whether the size of a stage's input is not known, since the stage before it was only described.
   */
  boolean isUnwritten(Fragment fragment) {
    return fragment.sources().stream().map(Fragment.Source::table).anyMatch(unwritten::contains);
  }

  /** Has {@code fragment}'s tasks load a file, and returns its name. */
  String broadcast(Fragment fragment, BroadcastFile file) throws IOException {
    if (engine == null) {
      return fragment.broadcast(URI.create("unwritten"), file.memory());
    }
    Path path = engine.scratchPath("broadcast");
    try (OutputStream out = engine.files().create(path)) {
      file.drainTo(out);
    }
    return fragment.broadcast(path.toUri(), file.memory());
  }

  int reducersFor(long inputBytes, long shuffledBytes, boolean mayShrink) {
    return engine == null ? 1 : engine.reducersFor(inputBytes, shuffledBytes, mayShrink);
  }

  /** Takes in what the driver has read of a stage that then needs no tasks. */
  void countInDriver(Fragment fragment, long rows, long filtered) {
    noteFiles(fragment.sources().get(0));
    countRead(fragment.sources().get(0), rows);
    totals.merge(Step.FILTERED, filtered, Long::sum);
  }

  /** Adds lines to the explanation. */
  void explain(List<String> more) {
    lines.addAll(more);
  }

  List<String> explanation() {
    return lines;
  }

  Map<String, Long> rowsRead() {
    return rowsRead;
  }

  /** How many of an input's files were read. */
  int filesRead(String input) {
    return filesRead.getOrDefault(input, Set.of()).size();
  }

  long total(String name) {
    return totals.getOrDefault(name, 0L);
  }

  private void count(Fragment fragment, StageResult result) {
    for (int source = 0; source < fragment.sources().size(); source++) {
      countRead(fragment.sources().get(source), result.rowsRead(source));
    }
    for (String name : List.of(Step.FILTERED, Step.JOINED, Step.MATCHED)) {
      totals.merge(name, result.count(name), Long::sum);
    }
  }

  private void noteFiles(Fragment.Source source) {
    if (source.input() != null) {
      Set<URI> read = filesRead.computeIfAbsent(source.input(), input -> new HashSet<>());
      source.table().files().forEach(file -> read.add(file.uri()));
    }
  }

  private void countRead(Fragment.Source source, long rows) {
    if (source.input() != null) {
      rowsRead.put(source.input(), rows); // A table that is scanned twice has its rows once.
    }
  }
}
