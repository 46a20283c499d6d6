package io.tenon.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.Failures;
import io.tenon.jobs.publish.Orphans;
import io.tenon.jobs.step.StepCall;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls the main class as Oozie's launcher does. */
class JobMainTest {
  private static final String ACTION_FILE = "oozie.action.conf.xml";
  private static final String WORKFLOW = "oozie.job.id";

  @TempDir Path folder;
  private final Configuration action = new Configuration(false);
  private String in;
  private String out;

  @BeforeEach
  void launch() throws IOException {
    in = TestTable.of("id long", 2L, 1L).write(folder.resolve("in")).toString();
    out = folder.resolve("out").toString();
    System.setProperty(ACTION_FILE, folder.resolve("action 1.xml").toString());
    System.setProperty(WORKFLOW, "0000007-W");
    writeAction();
  }

  @AfterEach
  void leave() {
    System.clearProperty(ACTION_FILE);
    System.clearProperty(WORKFLOW);
  }

  @Test
  void anEmptyArgumentArrivesAsNullAndIsPassedOver() throws IOException {
    JobMain.main(new String[] {"sort", "--in", in, null, "--order-by", "id", "--out", out, null});

    assertThat(TestTable.read(Path.of(out)).lines()).containsExactly("1", "2");
  }

  @Test
  void theActionsSettingsApplyAndOoziesTagIsKept() throws IOException {
    action.set("mapreduce.job.queuename", "night");
    action.set("mapreduce.job.tags", "ours");
    action.set("oozie.child.mapreduce.job.tags", "oozie-5e1f");
    writeAction();

    Configuration configuration = Launcher.configuration();
    Orphans.tagRun(configuration, "20240501T020000-0a");

    assertThat(configuration.get("mapreduce.job.queuename")).isEqualTo("night");
    assertThat(configuration.get("mapreduce.job.tags"))
        .isEqualTo("ours,oozie-5e1f,tenon-20240501t020000-0a");
  }

  @Test
  void aFailureInATaskIsThrownWithItsFileItsLineAndTheWayToRerun() throws IOException {
    Path landing = folder.resolve("a long way down/".repeat(40));
    Files.writeString(Files.createDirectories(landing).resolve("day.csv"), "a,b\n1,2\n3\n");

    assertThatThrownBy(
            () -> JobMain.main(new String[] {"ingest", "--in", landing.toString(), "--out", out}))
        .isInstanceOf(RunFailedException.class)
        .message()
        .hasSizeLessThanOrEqualTo(Failures.OOZIE_LIMIT)
        .startsWith("tenon ingest --out " + out + " failed: ")
        .contains("day.csv", "line 3")
        .endsWith("oozie job -rerun 0000007-W -Doozie.wf.rerun.failnodes=true");
  }

  @Test
  void aStepsFailureNamesTheStepAndTheDayOnce() throws IOException {
    action.set(StepCall.PIPELINE, "calls");
    action.set(StepCall.STEP, "ranked");
    action.set(StepCall.DAY, "2024-05-01");
    action.set(StepCall.FIRST_DAY, "2024-05-01");
    writeAction();

    assertThatThrownBy(
            () ->
                JobMain.main(new String[] {"sort", "--in", in, "--order-by", "idd", "--out", out}))
        .message()
        .startsWith("Step ranked of calls for 2024-05-01 failed: ")
        .containsOnlyOnce("Rerun:")
        .contains("'idd'");
  }

  @Test
  void noArgumentsAskForAJob() {
    assertThatThrownBy(() -> JobMain.main(new String[0])).hasMessageContaining("Name a job first");
  }

  private void writeAction() throws IOException {
    try (OutputStream file = Files.newOutputStream(Path.of(System.getProperty(ACTION_FILE)))) {
      action.writeXml(file);
    }
  }
}
