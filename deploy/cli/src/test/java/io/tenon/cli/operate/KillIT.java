package io.tenon.cli.operate;

import static io.tenon.cli.testing.YarnApplications.LAUNCHER;
import static io.tenon.cli.testing.YarnApplications.MAPREDUCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.Processes;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.cli.testing.YarnApplications;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Tag("slow")
@ExtendWith(SharedSandbox.class)
class KillIT {
  private static final String DAY = "2024-06-01";
  private static final String TABLE = "items/dt=" + DAY;
  private static final String ON_YARN =
      """
      first-day: 2024-06-01
      properties: {tenon.launcher.max-bytes: 0, mapreduce.job.ubertask.enable: false}
      steps:
        items: {job: ingest, in: "landing/{day}", schema: item.avsc}
      """;

  @TempDir Path folder;

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aLauncherKilledInMidJobLeavesOneResultAndNoOrphan(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline = SandboxPipeline.of(sandbox, folder, "restarted", ON_YARN);
    pipeline.land(DAY, "1,a", "2,b");
    YarnApplications applications = new YarnApplications(pipeline);
    TenonProcess.Running run = pipeline.start("run");
    Eventually.holds(
        "its job runs",
        () -> applications.ofType(MAPREDUCE).stream().anyMatch(job -> job.getRpcPort() > 0));

    List<ProcessHandle> launchers =
        applications.containers().stream()
            .filter(process -> Processes.runs(process, "LauncherAM"))
            .toList();
    assertThat(launchers).hasSize(1);
    launchers.get(0).destroyForcibly();
    run.finish().succeeded();

    assertThat(applications.ofType(LAUNCHER).get(0).getCurrentApplicationAttemptId().getAttemptId())
        .isEqualTo(2);
    assertThat(applications.ofType(MAPREDUCE)).hasSize(2);
    assertThat(pipeline.rows(TABLE))
        .containsExactly("{\"id\":1,\"label\":\"a\"}", "{\"id\":2,\"label\":\"b\"}");
    String runId = pipeline.runId(TABLE);
    assertThat(
            sandbox
                .hdfs()
                .globStatus(
                    new org.apache.hadoop.fs.Path(
                        SandboxPipeline.WAREHOUSE + "/restarted/" + TABLE + "/*.avro")))
        .isNotEmpty()
        .allMatch(file -> file.getPath().getName().contains(runId));
    Eventually.holds("no application is left", () -> applications.live().isEmpty());
    Eventually.holds("no container is left", () -> applications.containers().isEmpty());
  }

  /** YARN starts no second attempt of an application that was killed. */
  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aLauncherThatIsGoneForGoodIsRetriedAndItsMailHasTheCause(TestSandbox sandbox)
      throws Exception {
    SandboxPipeline pipeline =
        SandboxPipeline.of(sandbox, folder, "dead", "mail-to: ops@example.org\n" + ON_YARN);
    pipeline.land(DAY, "1,a");
    YarnApplications applications = new YarnApplications(pipeline);
    TenonProcess.Running backfill = pipeline.start("backfill", "--day", DAY, "--retries", 1);

    String last = "";
    for (int attempt = 1; attempt <= 2; attempt++) {
      int wanted = attempt;
      Eventually.holds(
          "it has begun",
          () -> applications.ofType(MAPREDUCE).size() == wanted || !backfill.process().isAlive());
      assertThat(applications.ofType(LAUNCHER)).hasSize(attempt);
      last = applications.ofType(LAUNCHER).get(attempt - 1).getApplicationId().toString();
      sandbox.tenon().run("sandbox", "application", "-kill", last).succeeded();
    }

    String cause = "yarn application -status " + last;
    assertThat(backfill.finish().exited(1).err()).contains("Step items of dead", cause, "Rerun: ");
    assertThat(sandbox.mail())
        .anyMatch(mail -> mail.contains("dead failed for " + DAY) && mail.contains(cause));
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void killEndsTheCoordinatorItsWorkflowAndItsMapReduceJob(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline = SandboxPipeline.of(sandbox, folder, "killed", ON_YARN);
    pipeline.land(DAY, "1,a");
    YarnApplications applications = new YarnApplications(pipeline);
    TenonProcess.Running backfill = pipeline.start("backfill", "--day", DAY);
    Eventually.holds("its job is submitted", () -> !applications.ofType(MAPREDUCE).isEmpty());

    assertThat(pipeline.run("kill").succeeded().out()).contains("killed-backfill", "killed-" + DAY);

    assertThat(applications.live()).isEmpty();
    assertThat(applications.ofType(MAPREDUCE))
        .extracting(ApplicationReport::getYarnApplicationState)
        .containsExactly(YarnApplicationState.KILLED);
    backfill.finish().exited(1);
    assertThat(pipeline.manifest(TABLE)).isEmpty();
    assertThat(pipeline.states(DAY, DAY)).containsExactly("failed");
  }
}
