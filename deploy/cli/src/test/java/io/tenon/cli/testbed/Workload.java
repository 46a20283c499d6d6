package io.tenon.cli.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TpcTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A pipeline to run on a testbed, with the tables that a quiet run on this machine gives. Its data
 * has the same path in HDFS as here.
 *
 * @param flags what every command on it takes
 * @param days none, if it has no dated step
 */
record Workload(Testbed testbed, String name, List<Object> flags, List<String> days) {
  private static final Path ROOT = Path.of(System.getProperty("tenon.root"));
  private static final Path LANDING = ROOT.resolve("workflows/telecom/landing");
  private static final double TPCH_SCALE = 0.02;

  static Workload telecom(Testbed testbed, String... days) throws IOException {
    testbed.stage(LANDING);
    return new Workload(
        testbed,
        "telecom",
        List.of(ROOT.resolve("workflows/telecom"), "--set=landing=" + LANDING),
        List.of(days));
  }

  static Workload sql(Testbed testbed, String... days) throws IOException {
    Path hive = ROOT.resolve("deploy/java8/hive/target/lib/hive-exec-3.1.3.jar");
    testbed.stage(LANDING);
    testbed.stage(hive);
    return new Workload(
        testbed,
        "sql",
        List.of(
            ROOT.resolve("workflows/sql"), "--set=landing=" + LANDING, "--set=hive-exec=" + hive),
        List.of(days));
  }

  /** A TPC-H query whose stages all run on YARN, in several tasks each. */
  static Workload tpch(Testbed testbed, int number) throws IOException {
    String name = "q" + number;
    Path folder = Files.createDirectories(testbed.folder().resolve(name));
    String query = TpcTables.text("tpch/" + name + ".sql");
    Files.writeString(folder.resolve("query.sql"), query);
    Map<String, Path> tables = TpcTables.OF_TESTS.tpch(TPCH_SCALE, query);
    StringBuilder yaml =
        new StringBuilder(
            """
            name: %s
            properties: {tenon.launcher.max-bytes: 1m, mapreduce.input.fileinputformat.split.maxsize: 2m}
            steps:
              result:
                job: sql
                file: query.sql
                reducers: 2
                table:
            """
                .formatted(name));
    for (Map.Entry<String, Path> table : tables.entrySet()) {
      yaml.append("      " + table.getKey() + ": " + table.getValue() + "\n");
      testbed.stage(table.getValue());
    }
    return new Workload(
        testbed,
        name,
        List.of(Files.writeString(folder.resolve("pipeline.yaml"), yaml)),
        List.of());
  }

  /** Builds it on this machine, for {@link #compare}. */
  Workload runQuietly() {
    TenonProcess.in(testbed.folder())
        .run(words("run", range(), List.of("--warehouse", "quiet")))
        .succeeded();
    return this;
  }

  /** The words of a command on this pipeline. */
  Object[] words(String command, List<?>... more) {
    return Stream.concat(Stream.of(List.of(command), flags), Stream.of(more))
        .flatMap(List::stream)
        .toArray();
  }

  List<String> range() {
    return days.isEmpty() ? List.of() : List.of("--to", days.get(days.size() - 1));
  }

  /** The flags that name each of its days. */
  List<List<String>> eachDay() {
    return days.isEmpty()
        ? List.of(List.of())
        : days.stream().map(day -> List.of("--day", day)).toList();
  }

  /**
   * Fails unless each table in a {@code copy} of a warehouse has the quiet run's rows. A history
   * that lacks days has others, so it counts only once the warehouse is {@code whole}.
   */
  void compare(Path copy, boolean whole) throws IOException {
    Map<String, List<String>> expected = tables(testbed.folder().resolve("quiet").resolve(name));
    Map<String, List<String>> found = tables(copy.resolve(name));
    assertThat(expected.values()).anyMatch(rows -> !rows.isEmpty());
    if (!whole) {
      found.remove("versions");
      expected.keySet().retainAll(found.keySet());
    }
    assertThat(found).as(name).isEqualTo(expected);
  }

  /** Copies a warehouse out of HDFS. */
  static Path download(Testbed testbed, String warehouse) throws IOException {
    Path copy = Files.createTempDirectory(testbed.folder(), "copy").resolve("warehouse");
    testbed.tool("fs.FsShell", "-get", warehouse, copy);
    return copy;
  }

  private static Map<String, List<String>> tables(Path top) throws IOException {
    Map<String, List<String>> tables = new TreeMap<>();
    if (Files.exists(top)) {
      try (Stream<Path> files = Files.walk(top)) {
        for (Path flag : files.filter(file -> file.endsWith("_SUCCESS")).toList()) {
          String table = top.relativize(flag.getParent()).toString();
          if (!table.contains(".tenon")) {
            List<String> rows = new ArrayList<>(new TestJobs().lines(flag.getParent()));
            rows.sort(null);
            tables.put(table, rows);
          }
        }
      }
    }
    return tables;
  }
}
