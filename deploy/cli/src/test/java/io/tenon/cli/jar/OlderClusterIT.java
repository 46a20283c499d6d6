package io.tenon.cli.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.sandbox.EmbeddedHBase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The Java 8 jar on the Java that {@code JAVA8_HOME} names, behind Hadoop 3.1's client and Avro
 * 1.8. Each job must give the schema and the rows that it gives here, on Java 17.
 */
@Tag("slow")
class OlderClusterIT extends PackagedJarContract {
  private static final String JAVA8 = System.getenv("JAVA8_HOME");
  private static final Path MODULE = Path.of(System.getProperty("tenon.root"), "deploy/java8");

  private final TestJobs jobs = new TestJobs();
  private boolean usesHBase;

  @BeforeAll
  static void requireJava8() throws IOException {
    if (JAVA8 == null) {
      System.err.println("Skipped: JAVA8_HOME is not set");
    }
    assumeTrue(JAVA8 != null, "JAVA8_HOME is not set");
    Process java = new ProcessBuilder(JAVA8 + "/bin/java", "-version").start();
    assertThat(java.errorReader().lines()).anyMatch(line -> line.contains("version \"1.8."));
    assertThat(PackagedJar.jars(MODULE.resolve("hadoop/target/lib"), "(avro|hadoop-common)-.*"))
        .map(jar -> jar.getFileName().toString())
        .containsExactly("avro-1.8.2.jar", "hadoop-common-3.1.1.jar");
  }

  @Override
  PackagedJar jar() throws IOException {
    PackagedJar alone =
        new PackagedJar(
            Path.of(JAVA8),
            PackagedJar.jars(MODULE.resolve("hadoop/target/lib"), ".*"),
            MODULE.resolve("jar/target/tenon-jobs-java8.jar"),
            folder);
    return usesHBase ? alone.with(ExtraJar.HBASE) : alone;
  }

  @ParameterizedTest
  @CsvSource({"map, left", "semi, inner", "reduce, full"})
  void joins(String strategy, String type) throws IOException {
    writeTables();
    List<Object> join = join(folder.resolve("plans"), type, strategy);

    assertThat(older(join, "--reducers", 3).lines())
        .containsExactlyInAnyOrderElementsOf(current(join).lines());
  }

  @ParameterizedTest
  @ValueSource(strings = {"64m", "0"})
  void loadsHBaseByPutsAndByFilesAndLooksKeysUpThere(String putLimit) throws IOException {
    writeTables();
    Path plans = folder.resolve("plans");
    Path loaded = folder.resolve("loaded");
    try (EmbeddedHBase hbase =
        new EmbeddedHBase(folder.resolve("hbase"), TenonProcess.home().resolve("sandbox"))) {
      String quorum = "-Dhbase.zookeeper.quorum=" + hbase.connect(() -> {});
      usesHBase = true;
      jar()
          .run(
              List.of("hbase-load", "--in", plans, "--key", "id", "--table", "plans"),
              List.of("--out", loaded, quorum, "-Dtenon.hbase.put-max-bytes=" + putLimit))
          .succeeded();

      assertThat(older(join(loaded, "left", "hbase"), quorum).lines())
          .containsExactlyInAnyOrderElementsOf(current(join(plans, "left", "reduce")).lines());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sorted", "packed"})
  void sortsWithinGroups(String shuffle) throws IOException {
    writeTables();
    List<Object> sort =
        List.of(
            "sort",
            "--in=" + folder.resolve("calls"),
            "--group-by=city",
            "--order-by=price desc, at",
            "--top=200",
            "--rank=place",
            "--total-order",
            "--reducers=3",
            "-Dtenon.shuffle=" + shuffle);

    assertThat(older(sort)).isEqualTo(current(sort));
  }

  @Test
  void ingestsAggregatesAndKeepsAHistory() throws IOException {
    writeTables();
    Path text =
        Files.writeString(
            folder.resolve("text.csv"),
            """
            id,城市,price,day,at
            007,"上海, 浦东",18.75,2024/2/29,2024-03-10T02:30:00.123456+08:00
            8,,-0.5,1969-12-31,2024-03-10T02:30:00Z
            """);
    TestTable.of("id long, plan string", 1L, "gold").write(folder.resolve("2024-06-01"));
    TestTable.of("id long, plan string", 1L, "tin").write(folder.resolve("2024-06-02"));

    for (List<Object> words :
        List.<List<Object>>of(
            List.of("ingest", "--in", text),
            List.of(
                "aggregate",
                "--in=" + folder.resolve("calls"),
                "--where=city like '_s%' or price > 10.5",
                "--group-by=city",
                "--select=city, sum(price) as total, max(at) as last, count(distinct id) as ids",
                "--check=unique(city)"),
            List.of(
                "history",
                "--in=" + folder + "/{day}",
                "--key=id",
                "--from=2024-06-01",
                "--to=2024-06-02"))) {
      TestTable older = older(words);
      TestTable current = current(words);
      assertThat(older.schema()).isEqualTo(current.schema());
      assertThat(older.lines()).containsExactlyInAnyOrderElementsOf(current.lines());
    }
  }

  @Test
  void whatEitherJarPublishedIsUpToDateForTheOther() throws IOException {
    writeTables();
    List<Object> copy = List.of("select", "--in", folder + "/calls", "--out", folder + "/copy");
    jobs.run(copy);
    assertThat(jar().run(copy).succeeded().err()).contains("skipped");

    jar().run(copy, "--force").succeeded();
    jobs.run(copy);
    assertThat(jobs.said()).last().asString().contains("skipped");
  }

  private void writeTables() throws IOException {
    Random random = new Random(8);
    List<String> cities = Arrays.asList("Oslo", "上海", "", "\uD834\uDD1E", "\uFB01", null);
    List<Object> calls = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      calls.add(row % 50 == 0 ? null : random.nextInt(600) - 300);
      calls.add(cities.get(random.nextInt(cities.size())));
      calls.add(BigDecimal.valueOf(random.nextInt(4000) - 2000, 2));
      calls.add(Instant.ofEpochMilli(random.nextInt()));
    }
    TestTable.of("id int?, city string?, price decimal(9/2), at timestamp-millis", calls.toArray())
        .write(folder.resolve("calls"), 2);
    List<Object> plans = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      plans.addAll(List.of(random.nextInt(800) - 400L, "plan " + row, random.nextDouble()));
    }
    TestTable.of("id long, plan string, share double", plans.toArray())
        .write(folder.resolve("plans"));
  }

  private List<Object> join(Path right, String type, String strategy) {
    return List.of(
        "join",
        "--left=" + folder.resolve("calls"),
        "--right=" + right,
        "--on=id",
        "--type=" + type,
        "--strategy=" + strategy);
  }

  private TestTable older(List<Object> words, Object... more) throws IOException {
    Path out = folder.resolve("older-" + words.get(0));
    jar().run(words, List.of(more), "--out", out).succeeded();
    TestTable table = TestTable.read(out);
    assertThat(table.rows()).isNotEmpty();
    return table;
  }

  private TestTable current(List<Object> words) throws IOException {
    Path out = folder.resolve("current-" + words.get(0));
    jobs.run(words, "--out", out);
    return TestTable.read(out);
  }
}
