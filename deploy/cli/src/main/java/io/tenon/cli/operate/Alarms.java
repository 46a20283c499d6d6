package io.tenon.cli.operate;

import io.tenon.cli.cluster.ClusterPipeline;
import io.tenon.cli.cluster.Deployment;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.PipelineJobs;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.oozie.Alarm;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.status.State;
import io.tenon.compiler.status.Survey;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.step.Settled;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.oozie.client.CoordinatorJob;

/** Starts and replaces a pipeline's {@link Alarm}. */
final class Alarms {
  private final ClusterPipeline target;
  private final Pipeline pipeline;
  private final Oozie oozie;

  Alarms(ClusterPipeline target) throws IOException {
    this.target = target;
    pipeline = target.pipeline();
    oozie = target.oozie();
  }

  /**
   * Leaves one alarm running, or none if there is no one to mail. It goes off at the {@code
   * deadline}, or else when a period's {@code wait} for its input has ended.
   */
  void renew(Application application, Period first, Optional<Duration> deadline, Duration wait)
      throws IOException {
    Optional<Alarm> alarm = application.alarm();
    if (alarm.isPresent()) {
      Duration delay = deadline.orElse(wait);
      Period next = pipeline.schedule().lastEnded().plus(1);
      while (alarm.get().time(next.plus(-1), delay).isAfter(Instant.now())) {
        next = next.plus(-1);
      }
      // The latest deadline counts though it has passed. A period's wait may only just begin.
      next = deadline.isPresent() ? next.plus(-1) : next;
      next = next.isBefore(first) ? first : next;
      settleDone(next);
      submit(application, alarm.get().coordinatorProperties(next, delay));
    }
    List<CoordinatorJob> running = new PipelineJobs(target).alarms();
    running.stream().skip(alarm.isPresent() ? 1 : 0).forEach(old -> oozie.kill(old.getId()));
  }

  /** Mails now, if there is anyone to mail. */
  void raise(Period period, String cause) throws IOException {
    if (pipeline.schedule().mailTo() == null) {
      return;
    }
    try {
      Application application = new Deployment(target).current();
      submit(application, application.alarm().orElseThrow().mailProperties(period, cause));
    } catch (IOException | RunFailedException e) {
      target.say("warning: no mail was sent: " + e.getMessage());
    }
  }

  /** What was built before the pipeline had a {@code mail-to} has no flags. */
  private void settleDone(Period from) throws IOException {
    Survey survey = target.surveyInPlace();
    Settled flags =
        new Settled(
            target.configuration(),
            target.warehouse() + "/" + pipeline.name(),
            pipeline.schedule().timeline());
    for (Period period = from;
        !pipeline.schedule().lastEnded().isBefore(period);
        period = period.plus(1)) {
      if (survey.period(period).state().compareTo(State.DONE) >= 0) {
        for (Step step : Alarm.watchedSteps(pipeline)) {
          flags.set(step.name(), period);
        }
      }
    }
  }

  private void submit(Application application, Map<String, String> own) {
    Map<String, String> properties = application.commonProperties();
    properties.remove("oozie.use.system.libpath");
    properties.putAll(own);
    oozie.submit(properties);
  }
}
