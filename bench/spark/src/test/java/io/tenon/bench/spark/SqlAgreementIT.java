package io.tenon.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.RandomQuery;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import io.tenon.jobs.testing.TpcTables;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same query on the same Avro files gives the same rows in Tenon and in Spark. */
@Tag("slow")
class SqlAgreementIT {
  private static SparkSession spark;
  private static URLClassLoader tenon;

  @TempDir Path folder;

  /** Tenon runs in this JVM, on its own jars alone, which spares each query a start. */
  @BeforeAll
  static void start(@TempDir Path scratch) throws Exception {
    Tenon.run(scratch, List.of("--version"));
    spark =
        SparkStatements.onThisMachine()
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", true)
            .getOrCreate();
    spark.sparkContext().setLogLevel("ERROR");
    URL[] jars = {
      Tenon.ROOT.resolve("deploy/cli/target/release/lib/tenon.jar").toUri().toURL(),
      TestJobs.class.getProtectionDomain().getCodeSource().getLocation()
    };
    tenon = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
  }

  @AfterAll
  static void stop() throws IOException {
    spark.stop();
    tenon.close();
  }

  static List<String> tpch() throws IOException {
    return TpcTables.list("tpch");
  }

  /**
   * Four of the 99 queries have two texts. Spark's recorded results are for another generator's
   * data.
   */
  static List<String> tpcds() throws IOException {
    List<String> texts = TpcTables.list("tpcds");
    assertThat(texts).hasSize(103);
    return texts;
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("tenon.test.seeds", 210));
  }

  @ParameterizedTest
  @MethodSource
  void tpch(String name) throws Exception {
    String query = TpcTables.text(name);
    assertThat(sameRows(name, query, TpcTables.OF_TESTS.tpch(1, query))).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource
  void tpcds(String name) throws Exception {
    String query = TpcTables.text(name);
    sameRows(name, query, TpcTables.OF_TESTS.tpcds(query));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomQuery(long seed) throws Exception {
    RandomQuery query = new RandomQuery(seed);
    List<String> rows = inTenon(query.words(folder));
    List<String> expected =
        inSpark(
            query.text,
            query.tables.keySet().stream()
                .collect(Collectors.toMap(name -> name, folder::resolve)));
    assertThat(Texts.difference(rows, expected)).as(query.text).isEmpty();
    if (query.ordered) {
      assertThat(rows).as(query.text).isEqualTo(expected);
    }
  }

  /** Each has as many rows as it groups by nations and years, or as its limit allows. */
  @ParameterizedTest
  @CsvSource({"9, 175", "18, 100", "21, 100"})
  void theLargestQueriesFinishAtScaleThreeInASmallHeap(int number, int rows) throws Exception {
    String query = TpcTables.text("tpch/q" + number + ".sql");
    Tenon.run(folder, words(query, TpcTables.OF_TESTS.tpch(3, query)), "-Xmx512m");
    assertThat(TestTable.read(folder.resolve("out")).rows()).hasSize(rows);
  }

  /** Rows that tie in the query's order may come either way. */
  private List<String> sameRows(String name, String query, Map<String, Path> tables)
      throws Exception {
    List<String> rows = inTenon(words(query, tables));
    assertThat(Texts.difference(rows, inSpark(query, tables))).as(name).isEmpty();
    System.out.println(name + ": " + rows.size() + " rows, as in Spark");
    return rows;
  }

  private List<String> words(String query, Map<String, Path> tables) {
    return Stream.concat(
            Stream.of("sql", "--query=" + query, "--out=" + folder.resolve("out")),
            TpcTables.flags(tables).stream())
        .toList();
  }

  private List<String> inTenon(List<String> words)
      throws ReflectiveOperationException, IOException {
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(tenon);
    try {
      Class<?> jobs = tenon.loadClass(TestJobs.class.getName());
      jobs.getMethod("run", Object[].class)
          .invoke(jobs.getConstructor().newInstance(), new Object[] {words.toArray()});
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
    return Texts.rounded(TestTable.read(folder.resolve("out")).lines());
  }

  private static List<String> inSpark(String query, Map<String, Path> tables) {
    tables.forEach(
        (name, path) ->
            spark.read().format("avro").load(path.toString()).createOrReplaceTempView(name));
    return Texts.rounded(
        spark.sql(query).collectAsList().stream()
            .map(row -> Texts.line(IntStream.range(0, row.size()).mapToObj(row::get).toList()))
            .toList());
  }
}
