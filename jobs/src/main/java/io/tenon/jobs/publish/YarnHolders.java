package io.tenon.jobs.publish;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Tells whether the launcher that held a lock from a YARN container has ended. */
final class YarnHolders {
  private YarnHolders() {}

  /** True only if that is certain. {@code asker} is the caller's own container, or empty. */
  static boolean hasEnded(Configuration configuration, String container, String asker) {
    Optional<ApplicationAttemptId> holder = attemptOf(container);
    if (holder.isEmpty()) {
      return false;
    }
    Optional<ApplicationAttemptId> own = attemptOf(asker);
    if (own.isPresent() && own.get().getApplicationId().equals(holder.get().getApplicationId())) {
      return own.get().getAttemptId() > holder.get().getAttemptId();
    }
    return ResourceManager.isUsed(configuration) && askResourceManager(configuration, holder.get());
  }

  private static Optional<ApplicationAttemptId> attemptOf(String container) {
    try {
      return Optional.of(ContainerId.fromString(container).getApplicationAttemptId());
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static boolean askResourceManager(
      Configuration configuration, ApplicationAttemptId holder) {
    try (YarnClient yarn = ResourceManager.connect(configuration)) {
      ApplicationReport report = yarn.getApplicationReport(holder.getApplicationId());
      ApplicationAttemptId current = report.getCurrentApplicationAttemptId();
      return ResourceManager.ENDED.contains(report.getYarnApplicationState())
          || (current != null && current.getAttemptId() > holder.getAttemptId());
    } catch (IOException | YarnException | RuntimeException e) {
      // It may be another cluster's application. The lease decides.
      return false;
    }
  }
}
