package io.tenon.cli.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.cli.hbase.WatchedConnection.Watch;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How loads are stored, replaced and dropped. */
class VersionsIT {
  private static final TestTable KEYS = TestTable.of("k int", 1, 2);
  private static final TestTable FIRST = TestTable.of("k int, plan string?", 1, "gold", 2, "tin");
  private static final TestTable SECOND = TestTable.of("k int, plan string?", 1, null);
  private static final String NO_GRACE = "-Dtenon.replaced.grace=0";

  @TempDir Path folder;
  private Loads loads;
  private Path out;

  @BeforeEach
  void start() {
    loads = new Loads(folder);
    out = folder.resolve("days/dt=1");
  }

  @Test
  void aLargeTableLoadsAsHFilesIntoRegionsSplitBeforehand() throws IOException {
    TestTable table = Loads.numbered(20_000);
    Watch watch = new Watch(batch -> {});

    Manifest load =
        loads.load(
            loads.write(table),
            out,
            "--table",
            "space:large",
            "--reducers",
            2,
            "-Dtenon.hbase.put-max-bytes=10k",
            "-Dtenon.hbase.region-bytes=64k",
            watch.flag());

    assertThat(load.strategy().name()).isEqualTo("hfiles");
    assertThat(watch.rows).as("puts, of which the seal is one").hasValue(1);
    TableName name = TableName.valueOf(Loads.tableOf(load));
    List<RegionInfo> regions = SharedHBase.SERVER.use(hbase -> hbase.getAdmin().getRegions(name));
    assertThat(regions).hasSizeBetween(4, 12);
    assertThat(loads.join(table, out, "left-semi")).isEqualTo(table.lines());
  }

  @Test
  void localFilesGoToARemoteHBaseAsPuts() throws IOException {
    Loads remote = new Loads(folder, SharedHBase.SERVER.remote());
    TestTable table = Loads.numbered(9000);

    Manifest load =
        remote.load(remote.write(table), out, "--reducers", 2, "-Dtenon.hbase.put-max-bytes=0");

    assertThat(load.strategy().name()).isEqualTo("puts");
    assertThat(remote.join(table, out, "left-semi")).isEqualTo(table.lines());
  }

  @Test
  void aReloadShowsNoOldRowAndAJoinThatHadBegunKeepsItsVersion() throws IOException {
    loads.load(loads.write(FIRST), out);
    Path second = loads.write(SECOND);
    Watch reload =
        new Watch(
            batch -> {
              loads.load(second, out);
              loads.load(second, out, "--force");
            });

    assertThat(loads.join(KEYS, out, "left", reload.flag())).containsExactly("1|gold", "2|tin");
    assertThat(loads.join(KEYS, out, "inner")).containsExactly("1|NULL");
    assertThat(loads.versions()).hasSize(3);
  }

  @Test
  void aLoadThatStopsHalfwayChangesNothingAndItsTableIsDroppedByTheNext() throws IOException {
    Manifest first = loads.load(loads.write(FIRST), out);
    Path large = loads.write(TestTable.of("k int, plan string?", 1, "x".repeat(3 << 20)));
    Watch broken =
        new Watch(
            batch -> {
              if (batch == 2) {
                throw new IllegalStateException("stopped");
              }
            });

    assertThatThrownBy(() -> loads.load(large, out, broken.flag()))
        .isInstanceOf(RunFailedException.class);

    assertThat(loads.versions()).hasSize(2);
    assertThat(loads.join(KEYS, out, "left")).containsExactly("1|gold", "2|tin");
    Manifest next = loads.load(loads.write(SECOND), out);
    assertThat(loads.versions())
        .containsExactlyInAnyOrder(Loads.tableOf(first), Loads.tableOf(next));
  }

  @Test
  void aReplacedVersionIsDroppedAfterTheGracePeriodByAnyDaysLoad() throws IOException {
    Path in = loads.write(FIRST);
    loads.load(in, out, NO_GRACE);
    Manifest current = loads.load(in, out, NO_GRACE, "--force");

    Manifest nextDay = loads.load(in, out.resolveSibling("dt=2"), NO_GRACE);

    assertThat(loads.versions())
        .containsExactlyInAnyOrder(Loads.tableOf(current), Loads.tableOf(nextDay));
  }

  @Test
  void theTableOfAPurgedDayIsDroppedAGracePeriodAfterItIsMissed() throws IOException {
    Path in = loads.write(FIRST);
    String brief = "-Dtenon.replaced.grace=1ms";
    String purged = Loads.tableOf(loads.load(in, out));
    Path moved = Files.move(out, folder.resolve("moved"));

    loads.load(in, out.resolveSibling("dt=2"), brief);
    assertThat(loads.join(KEYS, moved, "inner")).containsExactly("1|gold", "2|tin");
    loads.load(in, out.resolveSibling("dt=3"), brief);

    assertThat(loads.versions()).hasSize(2).doesNotContain(purged);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLoadIsSkippedOnlyWhileItsTableIsThere(boolean remote) throws IOException {
    loads = new Loads(folder, remote ? SharedHBase.SERVER.remote() : SharedHBase.SERVER);
    Path in = loads.write(FIRST);
    Manifest first = loads.load(in, out);
    assertThat(loads.load(in, out).runId()).isEqualTo(first.runId());

    remove(first, Admin::deleteTable);

    assertThatThrownBy(() -> loads.join(KEYS, out, "left"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("is gone", "hbase-load");
    assertThat(loads.load(in, out).runId()).isNotEqualTo(first.runId());
  }

  @Test
  void aLoadIntoAnotherHBaseIsNeitherReadNorSkipped() throws IOException {
    loads = new Loads(folder, SharedHBase.SERVER.remote());
    Path in = loads.write(FIRST);
    Manifest first = loads.load(in, out);
    Path manifest = out.resolve("_manifest.json");
    Files.writeString(
        manifest,
        Files.readString(manifest).replace(first.details().get("hbase.instance"), "elsewhere"));

    assertThatThrownBy(() -> loads.join(KEYS, out, "left"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("loaded into the HBase elsewhere");
    assertThat(loads.load(in, out).runId()).isNotEqualTo(first.runId());
  }

  @Test
  void aTableThatIsEmptiedUnderAJoinFailsItAndTheNext() throws IOException {
    Manifest load = loads.load(loads.write(FIRST), out);
    Watch truncate =
        new Watch(batch -> remove(load, (admin, table) -> admin.truncateTable(table, true)));

    assertThatThrownBy(() -> loads.join(KEYS, out, "left", truncate.flag()))
        .hasMessageContaining("has lost rows");
    assertThatThrownBy(() -> loads.join(KEYS, out, "left")).hasMessageContaining("was emptied");
    assertThat(loads.joined).doesNotExist();
  }

  private static void remove(Manifest load, Removal removal) throws IOException {
    TableName table = TableName.valueOf(Loads.tableOf(load));
    SharedHBase.SERVER.use(
        hbase -> {
          hbase.getAdmin().disableTable(table);
          removal.apply(hbase.getAdmin(), table);
          return table;
        });
  }

  private interface Removal {
    void apply(Admin admin, TableName table) throws IOException;
  }
}
