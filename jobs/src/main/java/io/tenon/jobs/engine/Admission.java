package io.tenon.jobs.engine;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.publish.ResourceManager;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Watches a job until YARN starts its master. Oozie's launchers are masters too, and a queue has
 * room for only so many, so they can fill it while each waits for its own job. A launcher therefore
 * waits only as long as the stage would take it alone, which at worst doubles that time.
 */
final class Admission {
  private static final Duration LEAST_WAIT = Duration.ofSeconds(15);
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);
  private static final long BYTES_A_SECOND_ALONE = 20 << 20;

  /** Launchers that run small stages themselves have made room by then. */
  private static final Duration DEADLOCK = Duration.ofMinutes(10);

  private final Job job;
  private final Stage stage;
  private final Messages messages;
  private Duration nextLook = LEAST_WAIT;
  private Duration lastHope = Duration.ZERO;
  private boolean told;
  private boolean admitted;

  Admission(Job job, Stage stage, Messages messages) {
    this.job = job;
    this.stage = stage;
    this.messages = messages;
  }

  /** Throws once the job has {@code waited} too long. */
  void check(Duration waited) {
    if (admitted || waited.compareTo(nextLook) < 0) {
      return;
    }
    nextLook = waited.plus(BETWEEN_LOOKS);
    try (YarnClient yarn = ResourceManager.connect(job.getConfiguration())) {
      ApplicationReport report =
          yarn.getApplicationReport(
              ApplicationId.fromString(job.getJobID().toString().replace("job_", "application_")));
      admitted = report.getYarnApplicationState().compareTo(YarnApplicationState.ACCEPTED) > 0;
      if (!admitted && report.getApplicationResourceUsageReport().getNumUsedContainers() == 0) {
        judge(yarn, report, waited);
      }
    } catch (IOException | YarnException expected) {
      // The resource manager may be failing over, which the job outlasts.
    }
  }

  private void judge(YarnClient yarn, ApplicationReport report, Duration waited)
      throws IOException, YarnException {
    String queue =
        "The queue "
            + report.getQueue()
            + " has had no room for another application master for "
            + waited.toSeconds()
            + " s.";
    if (!told) {
      told = true;
      messages.say(stage.name + " waits. " + queue + " " + report.getDiagnostics().strip());
    }
    if (!Placement.isInLauncher()) {
      return;
    }
    if (stage.reduction == null || Placement.canShuffleHere()) {
      if (waited.toSeconds() >= stage.inputBytes() / BYTES_A_SECOND_ALONE) {
        throw new NotAdmittedException(queue);
      }
    } else if (!runsOnlyLaunchers(yarn, report.getQueue())) {
      lastHope = waited;
    } else if (waited.minus(lastHope).compareTo(DEADLOCK) > 0) {
      throw new RunFailedException(
          queue
              + " Oozie's launchers fill it. Set oozie.launcher.queue to another queue, or have this one's maximum-am-resource-percent raised.");
    }
  }

  private static boolean runsOnlyLaunchers(YarnClient yarn, String queue)
      throws IOException, YarnException {
    return yarn
        .getApplications(
            Set.of(queue), Set.of(), Set.of(), EnumSet.of(YarnApplicationState.RUNNING))
        .stream()
        .allMatch(application -> application.getApplicationType().equals("Oozie Launcher"));
  }
}
