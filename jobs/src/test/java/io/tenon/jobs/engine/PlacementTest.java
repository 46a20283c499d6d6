package io.tenon.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.table.TableFile;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  private static final long MEGABYTE = 1 << 20;
  private static final String ACTION_FILE = "oozie.action.conf.xml";

  private final Configuration configuration = new JobConf();

  @BeforeEach
  void launch() {
    System.setProperty(ACTION_FILE, "action.xml");
    configuration.set("mapreduce.framework.name", "yarn");
    configuration.set("mapred.child.java.opts", "-Xmx200m");
    configuration.set("yarn.app.mapreduce.am.command-opts", "-Xmx999g");
  }

  @AfterEach
  void leave() {
    System.clearProperty(ACTION_FILE);
  }

  @ParameterizedTest
  @CsvSource({
    "63, mapreduce.job.name, any, true",
    "64, mapreduce.job.name, any, false",
    "64, tenon.launcher.max-bytes, 65m, true",
    "0, tenon.launcher.max-bytes, 0, false"
  })
  void aSmallStageStaysInItsLauncher(long megabytes, String key, String value, boolean stays) {
    configuration.set(key, value);

    assertThat(Placement.of(configuration, megabytes * MEGABYTE).inProcess()).isEqualTo(stays);
  }

  @Test
  void aLauncherStandsInForTheMasterWithNoMoreThanATasksMemory() {
    assertThat(launcherFor(500)).contains(new Placement(true, 1, 200 * MEGABYTE, 200 * MEGABYTE));
  }

  @ParameterizedTest
  @CsvSource({
    "600, mapreduce.job.name, any",
    "500, tenon.launcher.max-bytes, 64m",
    "500, mapreduce.job.ubertask.enable, false",
    "500, mapreduce.input.fileinputformat.split.maxsize, 100m",
    "500, mapreduce.reduce.java.opts, -Xmx999g",
    "500, mapreduce.framework.name, local"
  })
  void butOnlyWhereItFitsAndTheUserHasNotSaidOtherwise(long megabytes, String key, String value) {
    configuration.set(key, value);

    assertThat(launcherFor(megabytes)).isEmpty();
  }

  @Test
  void aClientDoesNotStandIn() {
    leave();

    assertThat(launcherFor(500)).isEmpty();
  }

  private Optional<Placement> launcherFor(long megabytes) {
    TableFile file = new TableFile(URI.create("file:/t"), megabytes * MEGABYTE, 0, -1);
    Stage stage = new Stage("any").read(List.of(file), any -> true, (ranges, task) -> {});
    return Placement.of(configuration, stage.inputBytes()).launcherForMaster(configuration, stage);
  }
}
