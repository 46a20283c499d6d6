package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterOption;
import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.options.PeriodOptions;
import io.tenon.cli.options.PipelineOptions;
import io.tenon.cli.options.UpstreamOption;
import io.tenon.cli.options.VanishedOption;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Workflow;
import io.tenon.compiler.status.Request;
import io.tenon.compiler.status.Work;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tenon backfill}. */
@Command(
    name = "backfill",
    description = {
      "Builds a range of days, or the stale ones, with a coordinator. Days that are done are passed over.",
      "Ctrl-C only stops following it: the same command takes it up again."
    },
    footer =
        "%nExample: tenon backfill flights --from 2013-01-01 --to 2013-12-31 --cluster prod.yaml")
public final class BackfillCommand implements Callable<Integer> {
  /** Which end of the range is built first. */
  enum Order {
    OLDEST,
    NEWEST
  }

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private ClusterOption cluster = new ClusterOption();
  @Mixin private PeriodOptions periods = new PeriodOptions();

  @Option(names = "--stale", description = "Only the days that were built and have gone stale.")
  private boolean stale;

  @Option(names = "--force", description = "Build the days that are done too.")
  private boolean force;

  @Mixin private VanishedOption vanished = new VanishedOption();
  @Mixin private UpstreamOption upstream = new UpstreamOption();

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many days run at once. By default 2, or 1 if days read earlier days.")
  private @Nullable Integer concurrency;

  @Option(
      names = "--order",
      paramLabel = "oldest|newest",
      description = "Which days go first. By default the oldest.")
  private Order order = Order.OLDEST;

  @Option(
      names = "--wait",
      description = "Have Oozie wait for days whose input is not ready, for up to 48 hours.")
  private boolean waits;

  @Mixin private RetryOption retries = new RetryOption();

  @Option(names = "--detach", description = "Print the coordinator's id, and do not follow it.")
  private boolean detach;

  @Option(names = "--dry-run", description = "Show which days and steps would run, and why.")
  private boolean dryRun;

  @Override
  public Integer call() throws IOException {
    Pipeline read = pipeline.read();
    Map<String, String> controls = controls(read);
    Request request =
        new Request(
            periods.periods(read),
            periods.isGiven() ? Request.Scope.RANGE : Request.Scope.ALL,
            stale,
            force,
            vanished.isAllowed(),
            upstream.isGiven());
    ClusterPipeline target = ClusterPipeline.open(cluster, pipeline);
    if (dryRun) {
      target.describe(request).forEach(System.out::println);
      return 0;
    }
    Map<String, String> plain = new HashMap<>(retries.properties());
    plain.put(Workflow.ALLOW_VANISHED, String.valueOf(vanished.isAllowed()));
    Work work =
        target.prepare(
            request, (there, needed) -> buildUpstream((ClusterPipeline) there, needed, plain));
    work.passedOver().forEach(target::say);
    if (work.waiting().isEmpty()) {
      work.requireAnyReady();
    }
    NavigableSet<Period> wanted = wanted(work);
    if (waits) {
      wanted.addAll(work.waiting());
    }
    if (wanted.isEmpty()) {
      target.say("Nothing to build.");
    } else {
      Map<Period, String> coordinators = new Backfill(target, controls, waits).submit(wanted);
      coordinators.values().stream().distinct().forEach(System.out::println);
      if (!detach) {
        new BackfillWatch(target, coordinators, waits).follow();
      }
    }
    if (!waits && !work.waiting().isEmpty()) {
      throw new RunFailedException(
          BackfillWatch.count(read.schedule().grain(), work.waiting().size())
              + " left out for want of input. Repeat this command once it has landed, or add --wait.");
    }
    work.requireNoneRefused();
    return 0;
  }

  /**
   * Is followed to its end even under {@code --detach}, since old tables would open the gates below
   * it.
   */
  private static void buildUpstream(ClusterPipeline target, Work work, Map<String, String> controls)
      throws IOException {
    if (!target.pipeline().hasPeriods()) {
      target.build(work);
    } else if (!wanted(work).isEmpty()) {
      new BackfillWatch(target, new Backfill(target, controls, false).submit(wanted(work)), false)
          .follow();
    }
  }

  private static NavigableSet<Period> wanted(Work work) throws IOException {
    NavigableSet<Period> wanted = new TreeSet<>(work.periods());
    wanted.addAll(work.catchUp().keySet());
    return wanted;
  }

  private Map<String, String> controls(Pipeline read) {
    if (!read.hasPeriods()) {
      throw new WrongCallException(
          "No step of "
              + read.name()
              + " depends on {day}, so there is nothing to backfill. Use 'tenon run'.");
    }
    if (!periods.isGiven() && !stale) {
      throw new WrongCallException("Name the days: --from DAY --to DAY, or --stale.");
    }
    if (order == Order.NEWEST && read.readsEarlierPeriods()) {
      throw new WrongCallException(
          "--order newest cannot work here: the days of " + read.name() + " read earlier days.");
    }
    Map<String, String> controls = new HashMap<>(retries.properties());
    controls.put(Backfill.FORCE, String.valueOf(force));
    controls.put(Workflow.ALLOW_VANISHED, String.valueOf(vanished.isAllowed()));
    controls.put("order", order == Order.OLDEST ? "FIFO" : "LIFO");
    if (concurrency != null) {
      if (concurrency < 1) {
        throw new WrongCallException(
            "--concurrency is " + concurrency + ", but must be at least 1.");
      }
      controls.put(Backfill.CONCURRENCY, concurrency.toString());
    }
    return controls;
  }
}
