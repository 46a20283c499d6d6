package io.tenon.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The compiled files, uploaded and started with the stock clients alone. */
@Tag("slow")
@ExtendWith(SharedSandbox.class)
class StockOozieIT {
  @TempDir Path folder;

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void theBackfillRunsAndTriesAFailedStepAgain(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "stock",
            """
            first-day: 2024-06-01
            steps:
              items: {job: ingest, in: "/stock/{day}", schema: item.avsc}
            """);
    TenonProcess tenon = sandbox.tenon();
    Path compiled = folder.resolve("stock");
    tenon
        .run("compile", folder, "--out", compiled, "--warehouse", SandboxPipeline.WAREHOUSE)
        .succeeded();
    tenon.run("sandbox", "fs", "-put", compiled, "/stock").succeeded();
    put(sandbox, "items.csv", "id,label\none,a\n");
    put(sandbox, "_SUCCESS", "");
    submit(sandbox, compiled.resolve("backfill/job.properties"), "/stock", "-Dretries=2");
    Eventually.holds(
        "the step waits to be tried again",
        () -> stepStatus(pipeline).equals(Optional.of(WorkflowAction.Status.USER_RETRY)));
    put(sandbox, "items.csv", "id,label\n1,a\n");
    Eventually.holds(
        "the day ends",
        () -> pipeline.workflows().get(0).getStatus() != WorkflowJob.Status.RUNNING);

    assertThat(pipeline.workflows())
        .extracting(WorkflowJob::getStatus)
        .containsExactly(WorkflowJob.Status.SUCCEEDED);
    assertThat(pipeline.rows("items/dt=2024-06-01")).containsExactly("{\"id\":1,\"label\":\"a\"}");
  }

  /** Oozie writes its site files' values and an action's own into one file, and in the same way. */
  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aVendorsSortBufferDoesNotFailASortInTheLauncher(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "vendor",
            """
            first-day: 2024-06-01
            steps:
              items: {job: ingest, in: "/vendor/items.csv", schema: item.avsc}
              sorted: {job: sort, in: items, order-by: id desc}
            """);
    TenonProcess tenon = sandbox.tenon();
    Path compiled = folder.resolve("vendor");
    tenon
        .run("compile", folder, "--out", compiled, "--warehouse", SandboxPipeline.WAREHOUSE)
        .succeeded();
    Files.writeString(compiled.resolve("items.csv"), "id,label\n1,a\n2,b\n");
    Path workflow = compiled.resolve("workflow/workflow.xml");
    Files.writeString(
        workflow,
        Files.readString(workflow)
            .replaceFirst(
                "<configuration>",
                "$0<property><name>mapreduce.task.io.sort.mb</name><value>2047</value></property>"));
    tenon.run("sandbox", "fs", "-put", compiled, "/vendor").succeeded();

    submit(sandbox, compiled.resolve("workflow/job.properties"), "/vendor", "-Dretries=0");
    Eventually.holds("the workflow ends", () -> pipeline.workflows().get(0).getEndTime() != null);

    assertThat(pipeline.rows("sorted"))
        .containsExactly("{\"id\":2,\"label\":\"b\"}", "{\"id\":1,\"label\":\"a\"}");
  }

  private static void submit(
      TestSandbox sandbox, Path properties, String application, String retries) {
    Map<String, String> addresses = sandbox.status();
    sandbox
        .tenon()
        .run(
            "sandbox",
            "oozie",
            "job",
            "-run",
            "-config",
            properties,
            "-DnameNode=" + addresses.get("name-node"),
            "-DjobTracker=" + addresses.get("resource-manager"),
            "-Dapplication=" + addresses.get("name-node") + application,
            retries)
        .succeeded();
  }

  private static void put(TestSandbox sandbox, String name, String text) throws IOException {
    try (OutputStream out =
        sandbox.hdfs().create(new org.apache.hadoop.fs.Path("/stock/2024-06-01", name))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static Optional<WorkflowAction.Status> stepStatus(SandboxPipeline pipeline)
      throws IOException {
    try {
      List<WorkflowJob> jobs = pipeline.workflows();
      if (!jobs.isEmpty()) {
        return pipeline.sandbox().oozie().getJobInfo(jobs.get(0).getId()).getActions().stream()
            .filter(action -> action.getName().equals("items"))
            .map(WorkflowAction::getStatus)
            .findFirst();
      }
      return Optional.empty();
    } catch (OozieClientException failure) {
      throw new IOException(failure);
    }
  }
}
