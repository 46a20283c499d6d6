package io.tenon.cli.pipeline;

import static io.tenon.cli.pipeline.Project.ROWS;
import static io.tenon.cli.pipeline.Project.day;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenon.cli.console.LocalEnvironment;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.publish.Publication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusTest {
  private static final String NAMES = "names: {job: ingest, in: names.csv}";
  private static final String NAMED = "named: {job: join, left: rows, right: names, on: id}";

  @TempDir Path folder;

  @Test
  void correctedFileOfTheSameSizeMakesItsDayStaleAndThoseBuiltFromIt() throws IOException {
    Project project =
        new Project(
            folder, ROWS, "back: {job: join, left: rows, right: rows@-2, on: id, type: left}");
    for (int day = 1; day <= 5; day++) {
      project.land(day, "1,a");
    }
    project.built();
    project.land(2, "1,b");
    project.land(6, "1,a");

    assertThat(project.states(6))
        .containsExactly("done", "stale", "done", "stale", "done", "missing");
    assertThat(project.reason(2)).contains("in/2024-01-02", "changed");
    assertThat(project.reason(4)).contains("rows of 2024-01-02");
    assertThat(project.built("--day", day(2)))
        .containsExactly("2024-01-02 rows", "2024-01-02 back");
    assertThat(project.states(5)).containsExactly("done", "done", "done", "stale", "done");
    assertThat(project.built("--stale")).containsExactly("2024-01-04 back");
    assertThat(project.rows("back", 4)).containsExactly("1,a,b");
  }

  @Test
  void changedUndatedInputLeavesDaysDoneUntilOneIsNamed() throws IOException {
    Project project = withNames();
    project.write("names.csv", "id,name\n1,new\n");

    assertThat(project.states(2)).containsExactly("done", "done");
    assertThat(project.reason(1)).contains("names.csv changed");
    assertThat(project.run("--to", day(2)).succeeded().err())
        .contains("(2 days): done, skipped, though", "names");
    assertThat(project.reason(1)).contains("undated input names changed");
    assertThat(project.rows("named", 1)).containsExactly("1,a,old");

    assertThat(project.built("--day", day(2))).containsExactly("2024-01-02 named");
    assertThat(project.rows("named", 2)).containsExactly("1,a,new");
    assertThat(project.reason(2)).isEmpty();
  }

  @Test
  void editedUndatedStepOrSchemaMakesDaysStale() throws IOException {
    Project project = withNames();
    project.define(ROWS, NAMES.replace("}", ", where: id > 1}"), NAMED);

    assertThat(project.states(2)).containsExactly("stale", "stale");
    assertThat(project.built("--to", day(1))).containsExactly("names", "2024-01-01 named");
    assertThat(project.states(2)).containsExactly("done", "stale");

    String schema = Files.readString(folder.resolve("row.avsc"));
    project.write("row.avsc", schema);
    assertThat(project.states(1)).containsExactly("done");
    project.write("row.avsc", schema.replace("\"string\"", "[\"null\", \"string\"]"));
    assertThat(project.states(1)).containsExactly("stale");
  }

  @Test
  void purgedLandingLeavesADayDoneAndItsLaterStepsCanStillBeRebuilt() throws IOException {
    Project project = withNames();
    for (String name : List.of("/a.csv", "/_SUCCESS", "")) {
      Files.delete(folder.resolve("in/" + day(1) + name));
    }

    assertThat(project.states(2)).containsExactly("done", "done");
    assertThat(project.reason(1)).contains("is gone");
    assertThat(project.built("--day", day(1))).isEmpty();
    project.define(ROWS, NAMES, NAMED.replace("}", ", type: left}"));
    assertThat(project.built("--stale")).containsExactly("2024-01-01 named", "2024-01-02 named");
  }

  @Test
  void dayThatLostAFileIsMissing() throws IOException {
    Project project = withNames();
    try (Stream<Path> files = Files.list(project.output("named", 2))) {
      Files.delete(
          files.filter(file -> file.toString().endsWith(".avro")).findFirst().orElseThrow());
    }

    assertThat(project.states(2)).containsExactly("done", "missing");
    assertThat(project.built()).containsExactly("2024-01-02 named");
  }

  @Test
  void dayIsRunningWhileOneOfItsOutputsIsLocked() throws IOException {
    Project project = withNames();
    Configuration configuration = LocalEnvironment.open().configuration();

    try (Publication held =
        Publication.begin(
            configuration,
            Locations.qualify(configuration, project.output("named", 2).toString()),
            line -> {})) {
      assertThat(project.states(2)).containsExactly("done", "running");
      assertThat(project.reason(2)).contains("named", held.runId());
    }
  }

  @Test
  void showsChecksAndRejects() throws IOException {
    Project project =
        new Project(
            folder,
            ROWS.replace(
                "avsc}",
                "avsc, max-rejects: 1, check: [unique(id), 'warn: rows >= previous_rows']}"));
    project.land(1, "1,a", "2,b");
    project.land(2, "1,a", "x,b");
    project.land(3, "1,a", "1,b");
    project.run().exited(1);

    assertThat(project.states(3)).containsExactly("done", "done", "failed");
    assertThat(project.reason(1)).isEmpty();
    assertThat(project.reason(2))
        .contains("rows >= previous_rows", "rows=1, previous_rows=2", "1 row was rejected");
    assertThat(project.reason(3)).contains("unique(id)");
    JsonNode step = project.statusOf(2).get("steps").get(0);
    assertThat(step.get("checks").findValuesAsText("passed")).containsExactly("true", "false");
    assertThat(project.status("--day", day(2), "--steps").out())
        .contains("1 row, 1 rejected", "unique(id): holds");
  }

  @Test
  void foldsLikeDaysExceptInJsonAndCanFailForMonitoring() throws IOException {
    Project project = withNames();

    assertThat(project.status("--to", day(5)).succeeded().lines())
        .containsExactly(
            "2024-01-01 to 2024-01-02 (2 days)  done",
            "2024-01-03 to 2024-01-05 (3 days)  waiting  there is no "
                + folder
                + "/in/{day}/_SUCCESS");
    assertThat(project.status("--to", day(5), "--format", "json").lines())
        .hasSize(5)
        .startsWith("{\"day\":\"2024-01-01\",\"state\":\"done\",\"reason\":\"\"}");
    project.status("--to", day(2), "--check").succeeded();
    assertThat(project.status("--to", day(5), "--check").exited(1).err()).contains("3 waiting");
    project.status("--to", day(5), "--fail-on", "failed,stale").succeeded();
    project
        .status("--day", LocalDate.now(ZoneOffset.UTC).plusDays(2).toString(), "--check")
        .succeeded();
  }

  private Project withNames() throws IOException {
    Project project = new Project(folder, ROWS, NAMES, NAMED);
    project.write("names.csv", "id,name\n1,old\n");
    project.land(1, "1,a");
    project.land(2, "1,a");
    project.built();
    return project;
  }
}
