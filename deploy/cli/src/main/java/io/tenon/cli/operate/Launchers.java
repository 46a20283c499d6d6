package io.tenon.cli.operate;

import io.tenon.cli.cluster.Cluster;
import io.tenon.cli.cluster.Pause;
import io.tenon.cli.console.Terminal;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.Failures;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/**
 * Makes sure that killed workflows leave nothing on YARN. Oozie kills in the background, children
 * before their launcher, so a job that the launcher submits in between would live on.
 */
final class Launchers {
  private static final int MOST_ROUNDS = 60;
  private static final EnumSet<YarnApplicationState> LIVE =
      EnumSet.complementOf(
          EnumSet.of(
              YarnApplicationState.FINISHED,
              YarnApplicationState.FAILED,
              YarnApplicationState.KILLED));

  private Launchers() {}

  static void awaitEnd(Cluster cluster, List<WorkflowJob> killed) {
    Set<String> launchers = new HashSet<>();
    Set<String> childTags = new HashSet<>();
    for (WorkflowJob workflow : killed) {
      for (WorkflowAction action : workflow.getActions()) {
        launchers.add(String.valueOf(action.getExternalId()));
        childTags.add(childTag(workflow, action));
      }
    }
    try (YarnClient yarn = cluster.yarn()) {
      for (int round = 0; round < MOST_ROUNDS; round++) {
        List<ApplicationReport> left =
            yarn.getApplications(LIVE).stream()
                .filter(
                    app ->
                        launchers.contains(app.getApplicationId().toString())
                            || !Collections.disjoint(app.getApplicationTags(), childTags))
                .toList();
        if (left.isEmpty()) {
          return;
        }
        for (ApplicationReport application : left) {
          yarn.killApplication(application.getApplicationId());
        }
        Pause.forMillis(500);
      }
      throw new RunFailedException(
          "Oozie's jobs are killed, but YARN still runs some of their applications.");
    } catch (IOException | YarnException unreachable) {
      Terminal.shared()
          .say(
              "warning: YARN could not be asked whether Oozie has ended their applications: "
                  + Failures.explain(unreachable).getMessage());
    }
  }

  /** The tag that Oozie's launcher puts on each job that an action submits. */
  private static String childTag(WorkflowJob workflow, WorkflowAction action) {
    String parent = workflow.getParentId();
    return childTag(parent == null ? action.getId() : parent + "@" + action.getName());
  }

  /** Oozie writes the digest as a number, so with no leading zeros. */
  static String childTag(String action) {
    return "oozie-" + new BigInteger(1, MD5Hash.digest(action).getDigest()).toString(16);
  }
}
