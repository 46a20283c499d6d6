package io.tenon.jobs.step;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.history.AppliedDays;
import io.tenon.jobs.job.ActionFailedException;
import io.tenon.jobs.job.Difference;
import io.tenon.jobs.job.Environment;
import io.tenon.jobs.job.Freshness;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.JobRunner;
import io.tenon.jobs.job.RunResult;
import io.tenon.jobs.job.RunTerms;
import io.tenon.jobs.table.Published;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;

/** Runs the steps of a pipeline: a job's own run, on the terms that days and backfills add. */
public final class StepRun {
  private final Environment environment;
  private final Configuration configuration;

  public StepRun(Environment environment) {
    this.environment = environment;
    configuration = environment.configuration();
  }

  /** As {@link #run}, failing with a message that fits Oozie's and names the way to rerun. */
  public void runAsAction(StepCall step) {
    try {
      run(step);
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | FSError e) {
      String rerun =
          "tenon rerun PIPELINE --day %s --cluster CLUSTER, or oozie job -rerun %s -Doozie.wf.rerun.failnodes=true"
              .formatted(step.day(), System.getProperty("oozie.job.id", "ID"));
      throw new ActionFailedException(
          "Step " + step.step() + " of " + step.pipeline() + " for " + step.day(),
          e,
          step.rerunCommand().orElse(rerun));
    }
  }

  /** Publishes the step's table, or skips it. */
  public RunResult run(StepCall step) throws IOException {
    JobCall call = step.job(configuration);
    // Looked at before the job does, so a history that changes in between leaves the day stale.
    Map<String, AppliedDays> histories = new TreeMap<>();
    for (String flag : step.historyInputs()) {
      published(call.input(flag).orElseThrow().path())
          .ifPresent(history -> histories.put(flag, AppliedDays.of(history.manifest())));
    }
    Predicate<Difference> borne = difference -> bears(step, call, histories, difference);
    Optional<String> awaited = step.awaited(configuration, call);
    if (awaited.isPresent() && (step.isForced() || !isFinished(call, borne))) {
      throw new RunFailedException(
          "The input of %s is not ready: there is no %s".formatted(step.day(), awaited.get()));
    }
    call.job().output().force = step.isForced();
    String label = step.isDated() ? step.day() + " " + step.step() : step.step();
    return new JobRunner(System.out)
        .run(call, environment, new RunTerms(label, step.details(histories), borne));
  }

  private boolean isFinished(JobCall call, Predicate<Difference> borne) throws IOException {
    Optional<Published> published = published(call.job().output().out);
    return published.isPresent()
        && new Freshness(configuration).differences(call, published.get()).stream().allMatch(borne);
  }

  private boolean bears(
      StepCall step, JobCall call, Map<String, AppliedDays> histories, Difference difference) {
    AppliedDays history = histories.get(difference.flag());
    try {
      return published(call.job().output().out)
          .map(Published::manifest)
          .filter(
              manifest ->
                  (history != null && difference.kind() == Difference.Kind.INPUT)
                      ? step.hasHistoryOf(manifest, difference.flag(), history)
                      : step.bears(difference, manifest))
          .isPresent();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Published> published(String location) throws IOException {
    Path folder = Locations.qualify(configuration, location);
    return Published.find(folder.getFileSystem(configuration), folder);
  }
}
