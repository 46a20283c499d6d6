package io.tenon.cli.pipeline;

import static io.tenon.cli.pipeline.Project.ROWS;
import static io.tenon.cli.pipeline.Project.day;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Days that join to a history as it was then. Key 1 has an event on every day. */
class HistoryStepTest {
  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void define() throws IOException {
    project =
        new Project(
            folder,
            ROWS,
            "kept: {job: history, in: rows, key: id, mode: delta}",
            "events: {job: ingest, in: event.csv, select: \"id, date '{day}' as day\", schema: id.avsc}",
            "then: {job: join, left: events, right: kept, on: id, type: left, as-of: day, select: v}");
    project.write(
        "id.avsc",
        "{\"type\": \"record\", \"name\": \"Id\", \"fields\": [{\"name\": \"id\", \"type\": \"long\"}]}");
    project.write("event.csv", "id\n1\n");
  }

  @Test
  void addingADayLeavesTheEarlierOnesDone() throws IOException {
    project.land(1, "1,a");
    project.built();
    project.land(2, "1,b");

    assertThat(project.built()).allMatch(step -> step.startsWith(day(2))).hasSize(4);
    assertThat(project.states(2)).containsExactly("done", "done");
    assertThat(project.built("--day", day(1))).isEmpty();
    assertThat(project.rows("then", 1)).containsExactly("a");
    assertThat(project.rows("then", 2)).containsExactly("b");
  }

  @Test
  void aBackfillKeepsTheVersionFromBeforeItAndTheLastThree() throws IOException {
    project.land(1, "1,a");
    project.built();
    Path table = folder.resolve("warehouse/p/kept");
    String first = Files.readString(table.resolve("_manifest.json"));
    for (int day = 2; day <= 7; day++) {
      project.land(day, "1,v" + day);
      project.built();
    }

    try (Stream<Path> files = Files.walk(table.resolveSibling(".tenon/replaced"))) {
      assertThat(files.filter(file -> file.endsWith("_manifest.json")))
          .hasSize(4)
          .anySatisfy(manifest -> assertThat(manifest).hasContent(first));
    }
  }

  @Test
  void correctingADayMakesItAndLaterOnesStale() throws IOException {
    project.land(1, "1,a");
    project.land(2, "1,b");
    project.land(3, "2,x");
    project.built();
    project.land(2, "1,c");

    assertThat(project.states(3)).containsExactly("done", "stale", "stale");
    project.built("--day", day(2));
    assertThat(project.states(3)).containsExactly("done", "done", "stale");
    assertThat(project.built("--stale")).containsExactly(day(3) + " then");
    assertThat(project.rows("then", 3)).containsExactly("c");
  }

  @Test
  void dayOutOfOrderSeesEveryInputUpToIt() throws IOException {
    project.land(1, "1,a");
    project.land(2, "2,x");
    project.land(3, "1,later");

    project.built("--day", day(2));

    assertThat(project.rows("then", 2)).containsExactly("a");
    assertThat(project.states(3)).containsExactly("missing", "done", "missing");
    project.built();
    assertThat(project.states(3)).containsExactly("done", "done", "done");
  }

  @Test
  void stateCarriesOverAGapUntilItsInputArrivesLate() throws IOException {
    project.land(1, "1,a");
    project.land(3, "2,x");
    project.built();
    assertThat(project.states(3)).containsExactly("done", "waiting", "done");
    assertThat(project.rows("then", 3)).containsExactly("a");

    project.land(2, "1,late");

    assertThat(project.states(3)).containsExactly("done", "missing", "stale");
    project.built();
    assertThat(project.rows("then", 3)).containsExactly("late");
  }

  @Test
  void dayThatHistoryRefusesIsTheOneThatFailed() throws IOException {
    project.land(1, "1,a");
    project.land(2, "1,b", "1,c");

    assertThat(project.run().exited(1).err()).contains("Step kept for 2024-01-02 failed");
    assertThat(project.states(2)).containsExactly("done", "failed");
  }

  @Test
  void changedRuleRebuildsTheHistoryAndForceLeavesAllDone() throws IOException {
    project.land(1, "1,a");
    project.land(2, "2,x");
    project.built();
    project.write(
        "pipeline.yaml",
        Files.readString(folder.resolve("pipeline.yaml"))
            .replace("delta", "snapshot, allow-shrink: true"));

    assertThat(project.states(2)).containsExactly("stale", "stale");
    project.built("--stale");
    assertThat(project.rows("then", 2)).containsExactly("null");
    project.built("--force");
    assertThat(project.states(2)).containsExactly("done", "done");
  }
}
