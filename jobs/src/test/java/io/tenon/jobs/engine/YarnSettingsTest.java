package io.tenon.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YarnSettingsTest {
  private static final long MEGABYTE = 1 << 20;

  private final Configuration configuration = new JobConf();

  YarnSettingsTest() {
    configuration.set("mapreduce.framework.name", "yarn");
  }

  @ParameterizedTest
  @CsvSource({"500, false, 500", "600, false, 300", "5000, false, 500", "500, true, 125"})
  void tasksGetEvenShares(long inputMegabytes, boolean waitsOnServer, long splitMegabytes) {
    TableFile file = new TableFile(URI.create("file:/t"), inputMegabytes * MEGABYTE, 0, -1);
    Stage stage = new Stage("any").read(List.of(file), any -> true, (ranges, task) -> {});
    stage.waitsOnServer = waitsOnServer;
    Placement placement = Placement.of(configuration, stage.inputBytes());

    assertThat(JobSettings.splitBytes(configuration, placement, stage) / MEGABYTE)
        .isEqualTo(splitMegabytes);
  }

  @ParameterizedTest
  @CsvSource({
    "0, mapreduce.job.name, any, true",
    "1, mapreduce.job.name, any, true",
    "2, mapreduce.job.name, any, false",
    "0, mapreduce.job.ubertask.enable, false, false",
    "0, mapreduce.map.java.opts, -Xmx2g, false",
    "1, mapreduce.reduce.memory.mb, 4096, false",
    "0, yarn.app.mapreduce.am.command-opts, -Xmx256m, false",
    "0, yarn.app.mapreduce.am.command-opts, -Dheap=unknown, false"
  })
  void theMasterTakesOnlyWhatItIsFitFor(int reducers, String key, String value, boolean takes) {
    configuration.set(key, value);

    assertThat(YarnSettings.preferMaster(configuration, reducers)).isEqualTo(takes);
    assertThat(configuration.getBoolean("mapreduce.job.ubertask.enable", false)).isEqualTo(takes);
  }

  @Test
  void aLargerContainerForReducersAloneGivesThemMoreMemory() {
    configuration.set("mapreduce.reduce.memory.mb", "3000");
    Placement placement = Placement.of(configuration, MEGABYTE);
    JobSettings.sizeShuffle(configuration, placement, new Stage("sort"), MEGABYTE);

    assertThat(placement.memory(configuration) / MEGABYTE).isEqualTo(273);
    assertThat(placement.reducerMemory(configuration) / MEGABYTE).isEqualTo(800);
    assertThat(configuration.getLong("mapreduce.reduce.memory.totalbytes", 0) / MEGABYTE)
        .isEqualTo(2400);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 3",
    "mapreduce.map.memory.mb, 3",
    "'io.seqfile.local.dir,mapreduce.task.io.sort.mb', 2047"
  })
  void ofAnActionsSettingsOnlyTheUsersOwnBeatTenons(
      String own, int sortMegabytes, @TempDir Path folder) throws IOException {
    Configuration action = new Configuration(false);
    action.set("mapreduce.task.io.sort.mb", "2047");
    action.set(Settings.OWN_KEYS, own);
    try (OutputStream out = Files.newOutputStream(folder.resolve("action.xml"))) {
      action.writeXml(out);
    }
    configuration.addResource(new org.apache.hadoop.fs.Path(folder.resolve("action.xml").toUri()));

    JobSettings.sizeShuffle(
        configuration, Placement.of(configuration, MEGABYTE), new Stage("sort"), MEGABYTE);

    assertThat(configuration.getInt("mapreduce.task.io.sort.mb", 0)).isEqualTo(sortMegabytes);
  }

  @Test
  void theClustersOwnOptionsComeLastAndAreLeftForTheNodeToExpand() {
    String own = "-XX:Tier3CompileThreshold=7 -Duser=${user.name}";
    configuration.set("mapreduce.admin.map.child.java.opts", own);

    YarnSettings.apply(configuration);

    assertThat(configuration.getRaw("mapreduce.admin.map.child.java.opts"))
        .contains("-XX:Tier3CompileThreshold=10000")
        .endsWith(" " + own);
    assertThat(configuration.getRaw("mapreduce.admin.reduce.child.java.opts"))
        .contains("-XX:Tier3CompileThreshold=10000", "-Djava.net.preferIPv4Stack=true");
  }
}
