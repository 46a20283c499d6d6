package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterOption;
import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.options.PeriodOptions;
import io.tenon.cli.options.PipelineOptions;
import io.tenon.compiler.model.Schedule;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tenon schedule}. */
@Command(
    name = "schedule",
    description =
        "Starts the coordinator that builds each period, or updates the one that runs, and prints its id.",
    footer = "%nExample: tenon schedule flights --cluster prod.yaml --set landing=/data/landing")
public final class ScheduleCommand implements Callable<Integer> {
  /** Oozie's own limit: sixty days. */
  private static final int MOST_HOURS = 1440;

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private ClusterOption cluster = new ClusterOption();

  @Option(
      names = "--from",
      paramLabel = "DAY",
      description =
          "The first period to build. By default the earliest of the past seven that is not done.")
  private @Nullable String from;

  @Option(
      names = "--wait-hours",
      paramLabel = "N",
      description = "How long a day waits for its input. By default 24.")
  private int waitHours = 24;

  @Mixin private RetryOption retries = new RetryOption();

  @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
  private boolean dryRun;

  @Override
  public Integer call() throws IOException {
    if (waitHours < 1 || waitHours > MOST_HOURS) {
      throw new WrongCallException(
          "--wait-hours is " + waitHours + ", but Oozie allows 1 to " + MOST_HOURS + ".");
    }
    Map<String, String> controls = retries.properties();
    Schedule schedule = pipeline.read().schedule();
    Optional<Period> first =
        Optional.ofNullable(from).map(text -> PeriodOptions.parse("--from", text, schedule).get(0));
    Nightly nightly =
        new Nightly(
            ClusterPipeline.open(cluster, pipeline), first, Duration.ofHours(waitHours), controls);
    System.out.println(dryRun ? nightly.describe() : nightly.apply());
    return 0;
  }
}
