package io.tenon.cli.jar;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.jobs.job.Desk;
import io.tenon.jobs.job.RetriedTasksContract;
import io.tenon.jobs.publish.PublishingContract;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The promises of publishing, on the sandbox's HDFS and YARN. */
@Tag("slow")
@ExtendWith(SharedSandbox.class)
class HdfsPublishingIT {
  @TempDir static java.nio.file.Path local;
  private static TestSandbox sandbox;
  private static Configuration cluster;

  @BeforeAll
  static void start(TestSandbox running) {
    sandbox = running;
    cluster = sandbox.configuration("core", "hdfs", "yarn", "mapred");
    System.setProperty(
        "tenon.cluster.jar", TenonProcess.home().resolve("cluster/tenon-jobs.jar").toString());
  }

  @AfterAll
  static void stop() {
    System.clearProperty("tenon.cluster.jar");
  }

  @Nested
  class Publishing extends PublishingContract {
    @Override
    protected Configuration configuration() {
      return cluster;
    }

    @Override
    protected Path folder() throws IOException {
      return newFolder();
    }
  }

  @Nested
  class RetriedTasks extends RetriedTasksContract {
    @Override
    protected Configuration configuration() {
      return cluster;
    }

    @Override
    protected Path folder() throws IOException {
      return newFolder();
    }
  }

  @Test
  void theRunAfterAKilledDriverStopsItsJobAndGivesOneResult() throws Exception {
    Path folder = new Path(newFolder(), "may, week 1 [50% #2]");
    Desk desk = new Desk(cluster);
    desk.run("ids", "--to", 9, "--out", folder + "/left");
    desk.run("ids", "--from", 6, "--to", 20, "--out", folder + "/right");
    String out = folder + "/out";
    List<String> join =
        List.of(
            "join",
            "--left=" + folder + "/left",
            "--right=" + folder + "/right",
            "--on=id",
            "--strategy=map",
            "--out=" + out,
            "-Dmapreduce.job.ubertask.enable=false");
    PackagedJar jar = PackagedJar.current(local, sandbox.state().resolve("sandbox/conf"));
    String stall = "-Dmapreduce.map.java.opts=-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup";

    Process driver = jar.start(List.of(), join, stall).process();
    String runId;
    try {
      Eventually.holds("the driver has the lock", () -> desk.state(out).running().isPresent());
      runId = desk.state(out).running().orElseThrow().runId();
      Eventually.holds("its job runs", () -> states(runId).contains(YarnApplicationState.RUNNING));
    } finally {
      driver.destroyForcibly().waitFor();
    }
    assertThat(desk.state(out).failure().orElseThrow().message()).contains("was killed");

    assertThat(jar.run(join).succeeded().err()).contains("which has died", "Stopped application_");

    assertThat(states(runId)).containsExactly(YarnApplicationState.KILLED);
    assertThat(desk.ids(out)).containsExactlyInAnyOrder(6L, 7L, 8L);
    assertThat(sandbox.hdfs().listStatus(new Path(folder, ".tenon/outputs/out/ended"))).isEmpty();
  }

  private static List<YarnApplicationState> states(String runId) throws IOException {
    return sandbox.applications().stream()
        .filter(job -> job.getApplicationTags().contains("tenon-" + runId.toLowerCase(Locale.ROOT)))
        .map(ApplicationReport::getYarnApplicationState)
        .toList();
  }

  private static Path newFolder() throws IOException {
    FileSystem hdfs = FileSystem.get(cluster);
    Path folder = hdfs.makeQualified(new Path("/tmp/publishing-" + UUID.randomUUID()));
    hdfs.mkdirs(folder);
    return folder;
  }
}
