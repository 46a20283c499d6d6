package io.tenon.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.cli.testing.YarnApplications;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.Job;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(SharedSandbox.class)
class BackfillIT {
  private static final String ITEMS =
      """
      timezone: America/New_York
      first-day: 2013-11-01
      run-at: "01:30"
      steps:
        items: {job: ingest, in: "landing/{day}", schema: item.avsc}
      """;

  @TempDir Path folder;

  /** New York had 01:30 twice on 2013-11-03. */
  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void eachDayAroundTheClockChangeIsBuiltOnceThoughTheCommandIsInterrupted(TestSandbox sandbox)
      throws IOException {
    SandboxPipeline pipeline = SandboxPipeline.of(sandbox, folder, "autumn", ITEMS);
    List<String> days = List.of("2013-11-01", "2013-11-02", "2013-11-03", "2013-11-04");
    for (String day : days) {
      pipeline.land(day, "1," + day);
    }
    Object[] range = {"--from", days.get(0), "--to", days.get(3)};

    TenonProcess.Running interrupted = pipeline.start("backfill", range);
    Eventually.holds(
        "it starts",
        () -> interrupted.errSoFar().contains("Started") || !interrupted.process().isAlive());
    interrupted.process().destroy();
    assertThat(interrupted.finish().err()).contains("Started");
    assertThat(pipeline.run("backfill", range).succeeded().err()).contains("Carrying on");
    assertThat(pipeline.run("backfill", range).succeeded().err()).contains("Nothing to build");

    assertThat(pipeline.coordinators("backfill")).hasSize(1);
    assertThat(pipeline.workflows())
        .extracting(WorkflowJob::getAppName)
        .containsExactlyInAnyOrderElementsOf(days.stream().map(day -> "autumn-" + day).toList());
    assertThat(pipeline.rows("items/dt=*"))
        .isEqualTo(
            days.stream()
                .map(day -> "{\"id\":1,\"label\":\"%s\",\"dt\":\"%s\"}".formatted(day, day))
                .toList());
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void daysThatAreDoneOrHaveNoInputCostNoLauncher(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline = SandboxPipeline.of(sandbox, folder, "sparse", ITEMS);
    for (String day : List.of("2013-11-01", "2013-11-02", "2013-11-04")) {
      pipeline.land(day, "1,a");
    }
    TenonProcess.Result first =
        pipeline.run("backfill", "--to", "2013-11-04", "--order", "newest").exited(1);
    assertThat(first.err()).contains("3 days were built", "1 day was left out");

    pipeline.land("2013-11-01", "1,b");
    pipeline.land("2013-11-04", "1,b");
    assertThat(pipeline.states("2013-11-01", "2013-11-04"))
        .containsExactly("stale", "done", "waiting", "stale");
    YarnApplications applications = new YarnApplications(pipeline);
    assertThat(pipeline.run("backfill", "--stale", "--dry-run").succeeded().out())
        .contains("2013-11-01: stale, would run items");
    pipeline.run("backfill", "--stale").succeeded();

    assertThat(applications.all()).hasSize(3 + 2);
    assertThat(pipeline.states("2013-11-01", "2013-11-04"))
        .containsExactly("done", "done", "waiting", "done");
    Eventually.holds(
        "both coordinators end",
        () ->
            pipeline.coordinators("backfill").stream()
                .noneMatch(job -> job.getStatus().name().startsWith("RUNNING")));
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void twoDaysAtOnceThroughAHistoryGiveWhatALocalRunInOrderGives(TestSandbox sandbox)
      throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "zipper",
            ITEMS
                + """
                  versions: {job: history, in: items, key: id}
                  dated: {job: join, left: "events/{day}", right: versions, on: id, as-of: day}
                """);
    List<LocalDate> days = LocalDate.of(2013, 11, 1).datesUntil(LocalDate.of(2013, 11, 5)).toList();
    for (LocalDate day : days) {
      int number = day.getDayOfMonth();
      pipeline.land(day, "1,same", "2,v" + number, number == 3 ? "4,once" : "3,v" + number / 2);
      int date = (int) day.toEpochDay();
      TestTable.of("id long, day date", 1L, date, 2L, date, 3L, date, 4L, date)
          .write(folder.resolve("events/" + day));
      pipeline.write("events/" + day + "/_SUCCESS", "");
    }

    pipeline.run("backfill", "--to", "2013-11-04", "--concurrency", 2).succeeded();

    sandbox.tenon().run("run", folder).succeeded();
    assertThat(pipeline.coordinators("backfill"))
        .extracting(CoordinatorJob::getConcurrency)
        .containsExactly(2);
    List<WorkflowJob> workflows = pipeline.workflows();
    assertThat(IntStream.range(1, workflows.size()))
        .as("days that started before the one before them ended")
        .anyMatch(i -> workflows.get(i).getStartTime().before(workflows.get(i - 1).getEndTime()));
    assertThat(pipeline.rows("versions"))
        .hasSize(9)
        .containsExactlyInAnyOrderElementsOf(pipeline.localRows("versions"));
    assertThat(pipeline.rows("dated/dt=*"))
        .hasSize(12)
        .containsExactlyInAnyOrderElementsOf(pipeline.localRows("dated/dt=*"));
    assertThat(pipeline.states(days.get(0), days.get(3))).containsOnly("done");
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void daysThatReadAFailedDayWaitAndGoOnOnceItIsMended(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "chain",
            ITEMS
                + "  fresh: {job: join, left: items, right: items@-1, on: id, type: left-anti}\n");
    pipeline.land("2013-11-01", "one,a");
    pipeline.land("2013-11-02", "1,a", "2,b");

    TenonProcess.Result failed =
        pipeline.run("backfill", "--to", "2013-11-02", "--retries", 0).exited(1);
    assertThat(failed.err()).contains("items.csv", "line 2", "Oozie keeps 1 of them waiting");

    pipeline.land("2013-11-01", "1,a");
    pipeline.run("backfill", "--to", "2013-11-02", "--retries", 0).succeeded();

    assertThat(pipeline.rows("fresh/dt=2013-11-02")).containsExactly("{\"id\":2,\"label\":\"b\"}");
    assertThat(pipeline.workflows())
        .extracting(WorkflowJob::getAppName)
        .containsOnlyOnce("chain-2013-11-02");
  }

  /** The second day has only the step that reads the first to build, so it would overtake it. */
  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void aDetachedRebuildReadsNoDayThatItHasYetToRebuild(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "detached",
            ITEMS
                + """
                  copied: {job: select, in: items}
                  fresh: {job: join, left: items, right: copied@-1, on: id, type: left-anti}
                """);
    pipeline.land("2013-11-01", "1,a");
    pipeline.land("2013-11-02", "1,a", "2,b");
    pipeline.run("backfill", "--to", "2013-11-02").succeeded();
    pipeline.land("2013-11-01", "2,b");

    pipeline.run("backfill", "--stale", "--concurrency", 2, "--detach").succeeded();
    Eventually.holds(
        "both coordinators end",
        () ->
            pipeline.coordinators("backfill").stream()
                    .filter(job -> job.getStatus() == Job.Status.SUCCEEDED)
                    .count()
                == 2);

    assertThat(pipeline.states("2013-11-01", "2013-11-02")).containsOnly("done");
    assertThat(pipeline.rows("fresh/dt=2013-11-02")).containsExactly("{\"id\":1,\"label\":\"a\"}");
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void aSuspendedWorkflowEndsTheWaitWithItsIdAndTheRemedy(TestSandbox sandbox) throws Exception {
    SandboxPipeline pipeline = SandboxPipeline.of(sandbox, folder, "held", ITEMS);
    pipeline.land("2013-11-01", "1,a");
    TenonProcess.Running backfill = pipeline.start("backfill", "--to", "2013-11-01");
    Eventually.holds(
        "its workflow runs",
        () ->
            pipeline.workflows().stream()
                .anyMatch(job -> job.getStatus() == WorkflowJob.Status.RUNNING));
    String id = pipeline.workflows().get(0).getId();
    sandbox.oozie().suspend(id);

    assertThat(backfill.finish().exited(1).err())
        .containsOnlyOnce("oozie job -resume " + id)
        .contains("Resume what is suspended");

    assertThat(pipeline.run("backfill", "--to", "2013-11-01").err()).doesNotContain("Started");
    sandbox.oozie().resume(id);
    Eventually.holds(
        "it ends", () -> pipeline.workflows().get(0).getStatus() == WorkflowJob.Status.SUCCEEDED);
    assertThat(pipeline.run("backfill", "--to", "2013-11-01").succeeded().err())
        .contains("Nothing to build");
    assertThat(pipeline.states("2013-11-01", "2013-11-01")).containsExactly("done");
    assertThat(pipeline.workflows()).hasSize(1);
  }
}
