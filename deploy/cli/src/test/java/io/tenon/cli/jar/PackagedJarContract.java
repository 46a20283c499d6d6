package io.tenon.cli.jar;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.table.StockFiles;
import io.tenon.jobs.testing.EveryType;
import io.tenon.jobs.testing.TestTable;
import io.tenon.sandbox.EmbeddedHBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each jobs jar does with the libraries that it brings along. */
abstract class PackagedJarContract {
  private static final List<String> CODECS =
      List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard");

  @TempDir Path folder;

  abstract PackagedJar jar() throws IOException;

  @Test
  void readsEveryCodec() throws IOException {
    for (int i = 0; i < CODECS.size(); i++) {
      StockFiles.writeIds(folder.resolve("in/" + i), CODECS.get(i), 25 * i, 25 * i + 25);
    }

    jar().run("select", "--in", "in", "--out", "out").succeeded();

    assertThat(StockFiles.ids(folder.resolve("out")))
        .containsExactlyInAnyOrderElementsOf(StockFiles.range(0, 150));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "bzip2", "xz", "zstandard"})
  void writesEveryOtherCodec(String codec) throws IOException {
    StockFiles.writeIds(folder.resolve("in"), "null", 0, 25);

    jar().run("select", "--in", "in", "--out", "out", "--codec", codec).succeeded();

    assertThat(StockFiles.ids(folder.resolve("out"))).isEqualTo(StockFiles.range(0, 25));
  }

  @Test
  void namesACodecThatCannotLoadBeforeAnyTaskStarts() throws IOException {
    Path file = folder.resolve("in");
    StockFiles.writeIds(file, "zstandard", 0, 25);
    List<String> nowhereToUnpack = List.of("-DZstdTempFolder=" + file);

    TenonProcess.Result result =
        jar().start(nowhereToUnpack, "select", "--in", file, "--out", "out", "--explain").finish();

    assertThat(result.exited(1).err())
        .contains("The codec zstandard cannot be loaded")
        .doesNotContain("\tat ");
  }

  @Test
  void runsSqlWithTheSecondJarAndNamesItOtherwise() throws IOException {
    StockFiles.writeIds(folder.resolve("in"), "null", 0, 25);
    List<String> words =
        List.of(
            "sql",
            "--table",
            "t=in",
            "--out",
            "out",
            "--query",
            "select id from (select cast(get_json_object(to_json(struct(id)), '$.id') as long) id, rank() over (order by id) r from t) where r <= 5");
    PackagedJar alone = jar();
    assertThat(alone.run(words).exited(1).err()).contains("tenon-sql.jar");
    PackagedJar jar = alone.with(ExtraJar.SQL);
    jar.run(words).succeeded();
    assertThat(TestTable.read(folder.resolve("out")).lines())
        .containsExactly("0", "1", "2", "3", "4");
    assertThat(
            jar.run("sql", "--table", "t=in", "--out", "out", "--query", "select idd from t")
                .exited(2)
                .err())
        .contains("1:8", "`id`");
  }

  @Test
  void withoutHBasesJarALoadNamesItAndAJoinReadsTheLoadsFiles() throws IOException {
    StockFiles.writeIds(folder.resolve("in"), "null", 0, 25);
    List<String> load = List.of("hbase-load", "--in=in", "--key=id", "--table=t", "--out=loaded");
    List<String> join =
        List.of("join", "--left=in", "--right=loaded", "--on=id", "--type=left-semi");
    assertThat(jar().run(load).exited(1).err())
        .contains("tenon-hbase-client.jar")
        .doesNotContain("\tat ");
    try (EmbeddedHBase hbase =
        new EmbeddedHBase(folder.resolve("hbase"), TenonProcess.home().resolve("sandbox"))) {
      jar()
          .with(ExtraJar.HBASE)
          .run(load, "-Dhbase.zookeeper.quorum=" + hbase.connect(() -> {}))
          .succeeded();
    }

    jar().run(join, "--out=joined").succeeded();

    assertThat(StockFiles.ids(folder.resolve("joined"))).isEqualTo(StockFiles.range(0, 25));
    assertThat(jar().run(join, "--out=named", "--strategy=hbase").exited(1).err())
        .contains("tenon-hbase-client.jar");
  }

  @Test
  void writesAndReadsParquetOrcAndAWorkbook() throws IOException {
    TestTable table = EveryType.rows(EveryType.schema(), 1, 50);
    table.write(folder.resolve("in"));

    jar().run("select", "--in", "in", "--out", "parquet", "--stored-as", "parquet").succeeded();
    jar().run("select", "--in", "parquet", "--out", "orc", "--stored-as", "orc").succeeded();
    jar().run("select", "--in", "orc", "--out", "avro").succeeded();
    jar().run("export", "--in", "avro", "--out", "sheet", "--format", "xlsx").succeeded();

    assertThat(TestTable.read(folder.resolve("avro")).lines()).isEqualTo(table.lines());
    assertThat(folder.resolve("sheet/export.xlsx")).isNotEmptyFile();
  }

  @Test
  void exitsWithTwoAfterAWrongCall() throws IOException {
    assertThat(jar().run("selct").exited(2).err())
        .contains("Did you mean 'select'?")
        .doesNotContain("\tat ");
  }
}
