package io.tenon.jobs.step;

import io.tenon.jobs.job.ActionFailedException;
import io.tenon.jobs.job.Environment;
import io.tenon.jobs.job.Freshness;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.JobRunner;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.publish.OutputState;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;

/** Runs the steps of a pipeline: a job's own run, on the terms that periods and backfills add. */
public final class StepRun {
  private final Environment environment;
  private final Configuration configuration;
  private final Consumer<String> messages;

  public StepRun(Environment environment) {
    this.environment = environment;
    configuration = environment.configuration();
    messages = environment.messages()::say;
  }

  /**
   * As {@link #run}, with all else that a run of the pipeline does for this step. It fails with a
   * message that fits Oozie's, and names the way to rerun.
   */
  public void runAsAction(StepCall step) {
    try {
      boolean needsOthers = step.usesOthers() || step.keep().isPresent();
      List<StepDefinition> pipeline = needsOthers ? WorkflowSteps.read(configuration) : List.of();
      if (step.usesOthers()) {
        Readers.register(configuration, pipeline, messages);
      }
      runAndSettle(step);
      if (step.keep().isPresent()) {
        new Expiry(configuration, step).run(pipeline, messages);
      }
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | FSError e) {
      throw failure(step, e);
    }
  }

  /** The failure of a step's action. */
  public static ActionFailedException failure(StepCall step, Throwable cause) {
    String rerun =
        "tenon rerun PIPELINE --day %s --cluster CLUSTER, or oozie job -rerun %s -Doozie.wf.rerun.failnodes=true"
            .formatted(step.period(), System.getProperty("oozie.job.id", "ID"));
    return new ActionFailedException(
        "Step " + step.step() + " of " + step.pipeline() + " for " + step.period(),
        cause,
        step.rerunCommand().orElse(rerun));
  }

  /** Publishes the step's table, or skips it. */
  public void run(StepCall step) throws IOException {
    JobCall call = step.job(configuration);
    // A pipeline's settings are checked when it is read, and a deployed workflow must keep running.
    call.job()
        .output()
        .settingMistakes()
        .forEach(mistake -> messages.accept("Warning: " + mistake));
    StepPolicy policy = new StepPolicy(step, call);
    boolean expired =
        Period.ofFolder(call.job().output().out).isPresent()
            && new Freshness(configuration).hasExpired(step.table(call), step.period());
    if (expired && !call.job().output().force) {
      messages.accept(policy.label() + ": expired, skipped");
      return;
    }
    if (expired) {
      new Expiry(configuration, step).requireKept(step.period());
    }
    for (StepCall.TableRead read : step.tablesRead(call)) {
      for (Period period : read.selection().periods(step.period())) {
        OutputState.awaitIdle(configuration, read.table() + "/" + period.folder(), messages);
      }
    }
    new JobRunner(System.out).run(call, environment, policy);
    if (expired) {
      new Expiry(configuration, step).revive(step.period());
    }
  }

  void runAndSettle(StepCall step) throws IOException {
    run(step);
    if (step.settles()) {
      new Settled(
              configuration,
              step.warehouse(step.recorded()) + "/" + step.pipeline(),
              step.timeline())
          .set(step.step(), step.period());
    }
  }
}
