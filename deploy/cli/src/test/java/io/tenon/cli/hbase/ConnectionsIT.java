package io.tenon.cli.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.cli.hbase.WatchedConnection.Watch;
import io.tenon.cli.testing.Eventually;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a join asks of HBase, and what it does when HBase stops answering. */
class ConnectionsIT {
  private static final TestTable TABLE = Loads.numbered(10_000);

  @TempDir static Path folder;
  private static Loads loads;
  private static Path right;

  @BeforeAll
  static void load() throws IOException {
    loads = new Loads(folder);
    right = loads.load(TABLE);
  }

  @Test
  void keysThatShareAPageShareAGet() throws IOException {
    Watch watch = new Watch(batch -> {});

    assertThat(loads.join(Loads.numbered(20_000), right, "left-anti", watch.flag()))
        .hasSize(10_000);

    assertThat(watch.rows).hasValueBetween(2, 100);
    assertThat(watch.batches).hasValue(1);
  }

  @Test
  void keysAreAskedForAgainOnlyWhenTheyOutgrowTheCache() throws IOException {
    Watch few = new Watch(batch -> {});
    Watch many = new Watch(batch -> {});
    String little = "-Dtenon.task.memory-bytes=16m";

    assertThat(loads.join(cycling(12_000), right, "left-anti", little, few.flag())).hasSize(40_000);
    assertThat(loads.join(cycling(120_000), right, "inner", little, many.flag())).hasSize(20_000);

    assertThat(few.batches).as("misses are remembered too").hasValue(1);
    assertThat(many.batches).hasValueGreaterThan(10);
  }

  @Test
  void aFewDaysLeaveNoConnectionOpen() throws IOException {
    backfill(3);
  }

  @Test
  @Tag("slow")
  void aHundredDaysLeaveNoConnectionOpen() throws IOException {
    backfill(100);
  }

  /** The limit only ends a test that would hang. */
  @ParameterizedTest
  @ValueSource(strings = {"STOP", "KILL"})
  @Timeout(300)
  void aServerThatStopsHalfwayFailsTheJoinAndTheOldOutputStays(String signal) throws Exception {
    List<String> before = loads.join(Loads.numbered(2), right, "left");
    String manifest = Files.readString(loads.joined.resolve("_manifest.json"));
    Watch watch =
        new Watch(
            batch -> {
              if (batch == 2) {
                SharedHBase.SERVER.signal(signal);
              }
            });

    try {
      assertThatThrownBy(
              () ->
                  loads.join(
                      Loads.numbered(60_000),
                      right,
                      "left",
                      watch.flag(),
                      "-Dtenon.task.memory-bytes=16m",
                      "-Dtenon.hbase.timeout=5s"))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("Cannot look keys up in", "HBase");
    } finally {
      if (signal.equals("STOP")) {
        SharedHBase.SERVER.signal("CONT");
      }
    }

    assertThat(watch.batches).hasValueGreaterThanOrEqualTo(2);
    assertThat(watch.closed).hasValue(watch.opened.get());
    assertThat(loads.joined.resolve("_manifest.json")).hasContent(manifest);
    assertThat(TestTable.read(loads.joined).lines()).isEqualTo(before);
    assertThat(loads.join(TABLE, right, "left-anti")).as("once HBase is back").isEmpty();
  }

  private static TestTable cycling(int keys) {
    return TestTable.of("k int", IntStream.range(0, 240_000).mapToObj(row -> row % keys).toArray());
  }

  private static void backfill(int days) throws IOException {
    Watch watch = new Watch(batch -> {});
    for (int day = 0; day < days; day++) {
      assertThat(loads.join(TABLE, right, "inner", watch.flag())).hasSize(10_000);
    }

    assertThat(watch.batches).hasValue(days);
    assertThat(watch.opened).as("the driver's and one task's").hasValue(2 * days);
    assertThat(watch.closed).hasValue(2 * days);
    Eventually.holds(
        "the client's threads end",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("tenon-hbase.*|ReadOnlyZKClient.*")));
  }
}
