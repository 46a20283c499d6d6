package io.tenon.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.OozieClientException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(SharedSandbox.class)
class RerunIT {
  private static final List<String> DAYS = List.of("2024-06-01", "2024-06-02", "2024-06-03");
  private static final String PRICED = "{\"id\":1,\"label\":\"a\",\"price\":5}";

  @TempDir Path folder;

  @Test
  void aFailedDayIsMendedByTenonAndByBothOfOoziesOwnReruns(TestSandbox sandbox)
      throws IOException, OozieClientException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "mend",
            """
            first-day: 2024-06-01
            mail-to: operator@example.org
            steps:
              items: {job: ingest, in: "landing/{day}", schema: item.avsc}
              priced: {job: join, left: items, right: "prices/{day}", on: id}
            """);
    for (String day : DAYS) {
      pipeline.land(day, "1,a");
      spoil(pipeline, day);
    }
    TenonProcess.Result backfill =
        pipeline.run("backfill", "--to", DAYS.get(2), "--retries", 0, "--concurrency", 3).exited(1);
    String coordinator = backfill.out().strip();
    List<CoordinatorAction> actions = pipeline.coordinators("backfill").get(0).getActions();
    assertThat(
            sandbox
                .oozie()
                .getWorkflowActionInfo(actions.get(0).getExternalId() + "@priced")
                .getErrorMessage())
        .contains(
            "priced",
            DAYS.get(0),
            "prices.avro",
            "tenon rerun ",
            "--cluster sandbox --day " + DAYS.get(0))
        .hasSizeLessThanOrEqualTo(500);
    assertThat(sandbox.mail()).filteredOn(mail -> mail.contains("mend failed for")).hasSize(3);
    assertThat(pipeline.states(DAYS.get(0), DAYS.get(2))).containsOnly("failed");
    List<String> finished = runIds(pipeline, "items");
    for (String day : DAYS) {
      mend(day);
    }

    assertThat(pipeline.run("rerun", "--day", DAYS.get(0)).succeeded().err())
        .contains("resuming Oozie workflow " + actions.get(0).getExternalId());
    assertThat(pipeline.states(DAYS.get(0), DAYS.get(2)))
        .containsExactly("done", "failed", "failed");
    stock(sandbox, "-rerun", actions.get(1).getExternalId(), "-Doozie.wf.rerun.failnodes=true");
    stock(sandbox, "-rerun", coordinator, "-action", "3");
    Eventually.holds(
        "Oozie shows all three days as built",
        () -> statuses(pipeline).equals(List.of("SUCCEEDED", "SUCCEEDED", "SUCCEEDED")));

    assertThat(pipeline.rows("priced/dt=*"))
        .map(row -> row.replaceFirst(",\"dt\":\"[^\"]*\"", ""))
        .containsExactly(PRICED, PRICED, PRICED);
    assertThat(runIds(pipeline, "items")).isEqualTo(finished);

    List<String> published = runIds(pipeline, "priced");
    spoil(pipeline, DAYS.get(2));
    pipeline.run("rerun", "--day", DAYS.get(0), "--step", "priced").succeeded();
    assertThat(pipeline.states(DAYS.get(0), DAYS.get(2))).containsExactly("done", "done", "stale");
    stock(sandbox, "-rerun", coordinator, "-action", "3");
    Eventually.holds("the rerun fails", () -> statuses(pipeline).get(2).equals("KILLED"));

    assertThat(pipeline.rows("priced/dt=" + DAYS.get(2))).containsExactly(PRICED);
    assertThat(runIds(pipeline, "priced"))
        .doesNotContain(published.get(0))
        .endsWith(published.get(1), published.get(2));
    assertThat(runIds(pipeline, "items")).isEqualTo(finished);
  }

  private static void spoil(SandboxPipeline pipeline, String day) throws IOException {
    pipeline.write("prices/" + day + "/prices.avro", "not Avro");
    pipeline.write("prices/" + day + "/_SUCCESS", "");
  }

  private void mend(String day) throws IOException {
    Files.delete(folder.resolve("prices/" + day + "/prices.avro"));
    TestTable.of("id long, price int", 1L, 5).write(folder.resolve("prices/" + day));
  }

  private static void stock(TestSandbox sandbox, String... words) {
    sandbox
        .tenon()
        .run(Stream.concat(Stream.of("sandbox", "oozie", "job"), Stream.of(words)).toArray())
        .succeeded();
  }

  private static List<String> statuses(SandboxPipeline pipeline) throws IOException {
    return pipeline.coordinators("backfill").get(0).getActions().stream()
        .map(action -> action.getStatus().name())
        .toList();
  }

  private static List<String> runIds(SandboxPipeline pipeline, String step) throws IOException {
    List<String> ids = new ArrayList<>();
    for (String day : DAYS) {
      ids.add(pipeline.runId(step + "/dt=" + day));
    }
    return ids;
  }
}
