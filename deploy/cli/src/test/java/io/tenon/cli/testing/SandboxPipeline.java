package io.tenon.cli.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.Published;
import io.tenon.jobs.testing.Columns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowJob;

/** A pipeline in a test's folder, and what can be seen of it in a sandbox. */
public record SandboxPipeline(TestSandbox sandbox, Path folder, String name) {
  public static final String WAREHOUSE = "/warehouse";

  /** Writes the pipeline, and {@code item.avsc} for files with the columns {@code id,label}. */
  public static SandboxPipeline of(TestSandbox sandbox, Path folder, String name, String yaml)
      throws IOException {
    SandboxPipeline pipeline = new SandboxPipeline(sandbox, folder, name);
    pipeline.write("item.avsc", Columns.schema("id long, label string?").toString());
    pipeline.write("pipeline.yaml", "name: " + name + "\n" + yaml);
    return pipeline;
  }

  public Path write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    return Files.writeString(folder.resolve(file), text);
  }

  /** Puts rows of {@code id,label} into {@code landing/DAY}, and raises the flag. */
  public void land(Object day, String... rows) throws IOException {
    write("landing/" + day + "/items.csv", "id,label\n" + String.join("\n", rows) + "\n");
    write("landing/" + day + "/_SUCCESS", "");
  }

  /** Runs a command on this pipeline, in the sandbox. */
  public TenonProcess.Result run(String command, Object... flags) {
    return start(command, flags).finish();
  }

  public TenonProcess.Running start(String command, Object... flags) {
    return sandbox.start(
        Stream.concat(Stream.of(command, folder, "--warehouse", WAREHOUSE), Stream.of(flags))
            .toArray());
  }

  /**
   * A table's rows in the sandbox, as JSON. {@code table} is {@code STEP} or {@code STEP/dt=DAY}.
   */
  public List<String> rows(String table) {
    return sandbox
        .run("cat", WAREHOUSE + "/" + name + "/" + table, "--format", "json")
        .succeeded()
        .lines();
  }

  /** The same of a local run. */
  public List<String> localRows(String table) {
    return sandbox
        .tenon()
        .run("cat", folder.resolve("warehouse/" + name + "/" + table), "--format", "json")
        .succeeded()
        .lines();
  }

  public Optional<Manifest> manifest(String table) throws IOException {
    return Published.find(
            sandbox.hdfs(), new org.apache.hadoop.fs.Path(WAREHOUSE + "/" + name + "/" + table))
        .map(Published::manifest);
  }

  public String runId(String table) throws IOException {
    return manifest(table).orElseThrow().runId();
  }

  /** Each day's state, in order. */
  public List<String> states(Object from, Object to) throws IOException {
    List<String> states = new ArrayList<>();
    for (String line :
        run("status", "--from", from, "--to", to, "--format", "json").succeeded().lines()) {
      states.add(new ObjectMapper().readTree(line).get("state").asText());
    }
    return states;
  }

  /** The workflows that Oozie has had for this pipeline, oldest first. */
  public List<WorkflowJob> workflows() throws IOException {
    try {
      return sandbox.oozie().getJobsInfo("", 1, 1000).stream()
          .filter(job -> job.getAppName().startsWith(name + "-"))
          .sorted(Comparator.comparing(WorkflowJob::getId))
          .toList();
    } catch (OozieClientException failure) {
      throw new IOException(failure);
    }
  }

  /** Its coordinators of one kind, with their actions, newest first. */
  public List<CoordinatorJob> coordinators(String kind) throws IOException {
    try {
      List<CoordinatorJob> jobs = new ArrayList<>();
      for (CoordinatorJob job :
          sandbox.oozie().getCoordJobsInfo("name=" + name + "-" + kind, 1, 1000)) {
        jobs.add(sandbox.oozie().getCoordJobInfo(job.getId()));
      }
      return jobs;
    } catch (OozieClientException failure) {
      throw new IOException(failure);
    }
  }
}
