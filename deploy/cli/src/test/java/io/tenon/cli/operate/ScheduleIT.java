package io.tenon.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.Job;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(SharedSandbox.class)
class ScheduleIT {
  private static final String ITEMS =
      "steps:\n  items: {job: ingest, in: 'landing/{day}', schema: item.avsc%s}\n";

  @TempDir Path folder;

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void oneCoordinatorWaitsForADayAndBuildsItWithTheLatestPipeline(TestSandbox sandbox)
      throws IOException {
    LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(1);
    String head = "first-day: " + day + "\ndeadline: '00:01'\nmail-to: operator@example.org\n";
    SandboxPipeline pipeline =
        SandboxPipeline.of(sandbox, folder, "nightly", head + ITEMS.formatted(""));
    pipeline.write("landing/" + day + "/items.csv", "id,label\n1,a\n2,b\n");

    String id = pipeline.run("schedule").succeeded().out().strip();
    Eventually.holds(
        "the day waits for its flag", () -> awaited(pipeline).endsWith(day + "/_SUCCESS"));
    SandboxPipeline.of(sandbox, folder, "nightly", head + ITEMS.formatted(", where: id = 2"));
    assertThat(pipeline.run("schedule").succeeded().out().strip()).isEqualTo(id);
    assertThat(pipeline.states(day, day)).containsExactly("waiting");
    assertThat(pipeline.workflows()).isEmpty();

    sandbox
        .hdfs()
        .createNewFile(new org.apache.hadoop.fs.Path(folder + "/landing/" + day + "/_SUCCESS"));
    Eventually.holds(
        "the day is built",
        () -> firstAction(pipeline).filter(BackfillWatch::hasEnded).isPresent());

    assertThat(pipeline.rows("items/dt=" + day)).containsExactly("{\"id\":2,\"label\":\"b\"}");
    Eventually.holds(
        "the missed deadline is mailed",
        () ->
            sandbox.mail().stream()
                .anyMatch(mail -> mail.contains("END_MISS") && mail.contains(id)));
    // Oozie mails the deadline itself here, so the alarm is for the end of the wait.
    List<CoordinatorJob> alarms = pipeline.coordinators("alarm");
    assertThat(alarms)
        .extracting(job -> job.getStatus() == Job.Status.KILLED)
        .containsExactly(false, true);
    assertThat(alarms.get(0).getStartTime())
        .isEqualTo(day.plusDays(2).atStartOfDay(ZoneOffset.UTC).toInstant());

    assertThat(pipeline.run("kill").succeeded().out()).contains(id, alarms.get(0).getId());
    assertThat(pipeline.coordinators("daily"))
        .extracting(CoordinatorJob::getStatus)
        .containsExactly(Job.Status.KILLED);
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void anotherTimeReplacesTheCoordinatorAndEachDeployHasItsOwnFolder(TestSandbox sandbox)
      throws IOException {
    String head = "first-day: 2024-06-01\n";
    SandboxPipeline pipeline =
        SandboxPipeline.of(sandbox, folder, "moved", head + ITEMS.formatted(""));
    String first = pipeline.run("deploy").succeeded().out().strip();
    String second = pipeline.run("deploy").succeeded().out().strip();
    assertThat(first).isNotEqualTo(second);
    for (String file : List.of("workflow/lib/tenon-jobs.jar", "hue.json")) {
      assertThat(sandbox.hdfs().exists(new org.apache.hadoop.fs.Path(first, file)))
          .as(file)
          .isTrue();
    }

    assertThat(pipeline.run("schedule", "--dry-run").succeeded().out()).startsWith("Would start");
    assertThat(pipeline.coordinators("daily")).isEmpty();
    TenonProcess.Running rival = pipeline.start("schedule");
    pipeline.run("schedule").succeeded();
    rival.finish().succeeded();
    assertThat(live(pipeline))
        .singleElement()
        .extracting(CoordinatorJob::getAppPath)
        .asString()
        .contains(second);
    String before = live(pipeline).get(0).getId();

    SandboxPipeline.of(sandbox, folder, "moved", head + "run-at: '03:00'\n" + ITEMS.formatted(""));
    String after = pipeline.run("schedule").succeeded().out().strip();

    assertThat(live(pipeline))
        .extracting(CoordinatorJob::getId)
        .containsExactly(after)
        .doesNotContain(before);
    pipeline.run("kill", "--backfill").succeeded();
    assertThat(live(pipeline)).hasSize(1);
    pipeline.run("kill").succeeded();
    assertThat(live(pipeline)).isEmpty();
  }

  private static List<CoordinatorJob> live(SandboxPipeline pipeline) throws IOException {
    return pipeline.coordinators("daily").stream()
        .filter(job -> job.getStatus() != Job.Status.KILLED)
        .toList();
  }

  private static Optional<CoordinatorAction> firstAction(SandboxPipeline pipeline)
      throws IOException {
    return pipeline.coordinators("daily").get(0).getActions().stream().findFirst();
  }

  private static String awaited(SandboxPipeline pipeline) throws IOException {
    return firstAction(pipeline).map(CoordinatorAction::getMissingDependencies).orElse("");
  }
}
