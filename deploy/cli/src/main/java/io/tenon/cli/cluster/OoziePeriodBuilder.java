package io.tenon.cli.cluster;

import io.tenon.cli.console.Terminal;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.oozie.Workflow;
import io.tenon.compiler.status.PeriodLoop;
import io.tenon.compiler.status.PeriodStatus;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.step.Need;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** Builds a day as an Oozie workflow, while its user watches. */
final class OoziePeriodBuilder implements PeriodLoop.Builder {
  private static final String FORCE = "force";

  private final ClusterPipeline target;

  private final Oozie oozie;
  private final PipelineJobs jobs;
  private final Deployment deployment;
  private boolean resumes;

  OoziePeriodBuilder(ClusterPipeline target) throws IOException {
    this.target = target;

    deployment = new Deployment(target);
    oozie = target.oozie();
    jobs = new PipelineJobs(target);
  }

  /** A day's failed workflow is taken up where it stopped, if a new one would do the same. */
  OoziePeriodBuilder resumingFailures() {
    resumes = true;
    return this;
  }

  @Override
  public Optional<String> build(PeriodLoop.Due due) throws IOException {
    Period period = due.period();
    List<Step> forced = due.forced();
    Application application = deployment.current();
    Optional<WorkflowJob> earlier = jobs.latest(period).map(job -> awaitEnd(job, period));
    Map<String, String> terms =
        Map.of(
            "backfill",
            String.valueOf(due.backfill()),
            Workflow.ALLOW_VANISHED,
            String.valueOf(due.allowVanished()),
            FORCE,
            forced.isEmpty()
                ? "false"
                : forced.stream().map(Step::name).collect(Collectors.joining(",")),
            // Someone is watching, who would rather hear of bad input now than in some minutes.
            "retries",
            "0");
    WorkflowWatch watch = new WorkflowWatch(target, application, period);
    if (resumes
        && forced.isEmpty()
        && !due.allowVanished()
        && earlier.isPresent()
        && canResume(earlier.get(), application, period)) {
      String id = earlier.get().getId();
      Map<String, String> properties = new HashMap<>(terms);
      properties.put(OozieClient.RERUN_FAIL_NODES, "true");
      oozie.order("rerun " + id, client -> client.reRun(id, oozie.properties(properties)));
      Terminal.shared().say(watch.prefix() + "resuming Oozie workflow " + id + " where it failed");
      return watch.follow(id);
    }
    Map<String, String> properties = application.workflowProperties(period);
    properties.putAll(terms);
    String id = oozie.submit(properties);
    Terminal.shared().say(watch.prefix() + "started Oozie workflow " + id);
    return watch.follow(id);
  }

  private WorkflowJob awaitEnd(WorkflowJob job, Period period) {
    WorkflowJob now = job;
    if (resumes
        && job.getStatus() == WorkflowJob.Status.SUSPENDED
        && deployment.isRunBy(Oozie.propertiesOf(job.getConf()))) {
      resume(job);
      now = oozie.workflow(job.getId());
    }
    if (now.getStatus() == WorkflowJob.Status.RUNNING) {
      Terminal.shared()
          .say(period + ": waiting for Oozie workflow " + job.getId() + ", which is building it");
    }
    while (now.getStatus() == WorkflowJob.Status.RUNNING) {
      Pause.forMillis(1000);
      now = oozie.workflow(job.getId());
    }
    return now;
  }

  /**
   * Oozie suspends a coordinator whose workflows are all suspended, and does not resume it with
   * them.
   */
  private void resume(WorkflowJob job) {
    oozie.order("resume " + job.getId(), client -> client.resume(job.getId()));
    Oozie.coordinatorOf(job)
        .map(oozie::coordinator)
        .filter(coordinator -> coordinator.getStatus().name().startsWith("SUSPENDED"))
        .filter(
            coordinator ->
                coordinator.getActions().stream()
                    .noneMatch(
                        action ->
                            action.getStatus() == CoordinatorAction.Status.SUSPENDED
                                && !job.getId().equals(action.getExternalId())))
        .ifPresent(
            coordinator -> {
              oozie.order(
                  "resume " + coordinator.getId(), client -> client.resume(coordinator.getId()));
              Terminal.shared().say("Resumed the coordinator " + coordinator.getId() + ".");
            });
  }

  /** Oozie passes over the actions that succeeded, so each of those must still be up to date. */
  private boolean canResume(WorkflowJob job, Application application, Period period)
      throws IOException {
    Configuration properties = Oozie.propertiesOf(job.getConf());
    boolean failed =
        job.getStatus() == WorkflowJob.Status.KILLED
            || job.getStatus() == WorkflowJob.Status.FAILED;
    // Oozie remembers a list of nodes to skip, and refuses to combine it with this kind of rerun.
    if (!failed
        || !deployment.isRunBy(properties)
        || properties.getRaw(OozieClient.RERUN_SKIP_NODES) != null) {
      return false;
    }
    Set<String> passedOver =
        job.getActions().stream()
            .filter(action -> action.getStatus() == WorkflowAction.Status.OK)
            .map(WorkflowAction::getName)
            .collect(Collectors.toSet());
    PeriodStatus status = target.surveyInPlace().period(period);
    return Stream.concat(status.shared().stream(), status.steps().stream())
        .filter(step -> passedOver.contains(application.actionName(step.step())))
        .allMatch(step -> step.need() == Need.NONE);
  }
}
