package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterOption;
import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.PipelineJobs;
import io.tenon.cli.console.Terminal;
import io.tenon.cli.options.PipelineOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.oozie.client.WorkflowJob;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tenon kill}. */
@Command(
    name = "kill",
    description =
        "Stops a pipeline's coordinators, its workflows and their MapReduce jobs. Published tables stay.",
    footer = "%nExample: tenon kill flights --backfill --cluster prod.yaml")
public final class KillCommand implements Callable<Integer> {
  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private ClusterOption cluster = new ClusterOption();

  @Option(names = "--backfill", description = "Stop only backfills, and leave the nightly runs.")
  private boolean onlyBackfills;

  @Option(names = "--dry-run", description = "List what would be stopped.")
  private boolean dryRun;

  @Override
  public Integer call() throws IOException {
    ClusterPipeline target = ClusterPipeline.open(cluster, pipeline);
    PipelineJobs jobs = new PipelineJobs(target);
    Map<String, String> names = new LinkedHashMap<>();
    Stream.concat(
            jobs.backfills().stream(),
            onlyBackfills
                ? Stream.empty()
                : Stream.concat(jobs.scheduled().stream(), jobs.alarms().stream()))
        .forEach(job -> names.put(job.getId(), job.getAppName()));
    List<WorkflowJob> workflows =
        jobs.workflows().stream()
            .filter(
                job ->
                    !onlyBackfills
                        || Oozie.coordinatorOf(job).filter(names::containsKey).isPresent())
            .toList();
    workflows.forEach(job -> names.put(job.getId(), job.getAppName()));

    Terminal terminal = Terminal.shared();
    if (names.isEmpty()) {
      terminal.say(
          "No "
              + (onlyBackfills ? "backfill" : "job")
              + " of "
              + target.pipeline().name()
              + " is running.");
    }
    jobs.namesakes().forEach(terminal::say);
    Oozie oozie = target.oozie();
    for (Map.Entry<String, String> job : names.entrySet()) {
      if (!dryRun) {
        oozie.kill(job.getKey());
      }
      System.out.println(
          (dryRun ? "Would kill " : "Killed ") + job.getKey() + " (" + job.getValue() + ")");
    }
    if (!dryRun && !workflows.isEmpty()) {
      Launchers.awaitEnd(
          target.cluster(), workflows.stream().map(job -> oozie.workflow(job.getId())).toList());
    }
    return 0;
  }
}
