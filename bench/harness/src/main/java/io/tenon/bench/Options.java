package io.tenon.bench;

import io.tenon.bench.data.Shape;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The words after {@code bench/run}. */
final class Options {
  private static final long USUAL_ROWS = 10_000_000;

  enum Part {
    BASE,
    EXTRAS,
    SHAPES,
    SCALE,
    YARN,
    SMALL,
    HISTORY,
    PARTITIONS,
    STATUS,
    TPCH,
    TPCH10,
    TPCDS,
    GROWTH,
    HIVE,
    COMPARE
  }

  enum Contender {
    TENON,
    TEXTBOOK,
    SPARK,
    WARM,
    DUCKDB,
    HIVE
  }

  @Parameters(
      paramLabel = "PART",
      description =
          "base, extras, shapes, scale, yarn, small, history, partitions, status, tpch, tpch10, tpcds, growth, hive or"
              + " compare. Default: compare if there is --against, otherwise all the others.")
  List<Part> parts = List.of();

  @Option(
      names = "--against",
      paramLabel = "FILE",
      description = "For compare and status: the bin/tenon of the release to compare with.")
  Optional<Path> against = Optional.empty();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description =
          "Rows of the fact table. Default: ten million, four for shapes and thirty for yarn.")
  Optional<Long> rows = Optional.empty();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "Runs to take the median of. Default: 3 for base, small and compare, otherwise 1.")
  Optional<Integer> rounds = Optional.empty();

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description =
          "tenon, textbook, spark (cold), warm (Spark cold, then warm), duckdb or hive. Default: all.")
  Set<Contender> contenders = EnumSet.allOf(Contender.class);

  @Option(
      names = "--jobs",
      split = ",",
      paramLabel = "JOB",
      description = "${COMPLETION-CANDIDATES}. Default: all.")
  Set<Job> jobs = EnumSet.allOf(Job.class);

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "QUERY",
      description = "For the parts of TPC-H and TPC-DS: names such as q1,q14a. Default: all.")
  Set<String> queries = Set.of();

  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "SHAPE",
      description = "For the part shapes: text, nullable, zipf or wide. Default: all.")
  Set<Shape> shapes = EnumSet.complementOf(EnumSet.of(Shape.BASE));

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "Every contender's heap. Default: Tenon's own, 4g for scale and 2g for growth.")
  Optional<String> heap = Optional.empty();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where generated data is kept, and jobs run. Default: bench/target/data.")
  Optional<Path> data = Optional.empty();

  @Option(
      names = "--release",
      paramLabel = "DIR",
      description = "An unpacked release to measure. Default: this clone's, built if it is stale.")
  Optional<Path> release = Optional.empty();

  @Option(names = "--prepare", description = "Make the data and the answers, and measure nothing.")
  boolean prepare;

  @Option(names = "--help", usageHelp = true, description = "Print this.")
  boolean help;

  List<Part> parts() {
    if (!parts.isEmpty()) {
      return parts;
    }
    EnumSet<Part> compare = EnumSet.of(Part.COMPARE);
    return List.copyOf(against.isPresent() ? compare : EnumSet.complementOf(compare));
  }

  long rows() {
    return rows.orElse(USUAL_ROWS);
  }

  /** TPC-H's scale factor, which is 1 at the usual ten million rows. */
  BigDecimal tpchScale() {
    return BigDecimal.valueOf(rows()).divide(BigDecimal.valueOf(USUAL_ROWS));
  }

  /** Enough that Tenon's tasks get containers, and do not run inside their master. */
  long yarnRows() {
    return rows.orElse(3 * USUAL_ROWS);
  }

  /** Fewer, since every shape repeats all four jobs for all three contenders. */
  long shapeRows() {
    return rows.orElse(4_000_000L);
  }
}
