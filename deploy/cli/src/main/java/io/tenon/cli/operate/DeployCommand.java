package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterOption;
import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Deployment;
import io.tenon.cli.console.Terminal;
import io.tenon.cli.options.PipelineOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tenon deploy}. */
@Command(
    name = "deploy",
    description =
        "Uploads a pipeline's code and schemas to a new folder on the cluster, and prints that folder.",
    footer = "%nExample: tenon deploy workflows/telecom --cluster sandbox")
public final class DeployCommand implements Callable<Integer> {
  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private ClusterOption cluster = new ClusterOption();

  @Override
  public Integer call() throws IOException {
    ClusterPipeline target = ClusterPipeline.open(cluster, pipeline);
    System.out.println(new Deployment(target).upload().site().application());
    Terminal.shared()
        .say(
            "Running jobs keep their code. To move the nightly runs to this version: "
                + target.command("schedule"));
    return 0;
  }
}
