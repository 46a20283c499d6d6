package io.tenon.jobs.publish;

import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Stops the MapReduce jobs of a run that has died. They can publish nothing, but would hold their
 * share of the cluster until they failed.
 */
public final class Orphans {
  private static final String TAGS = "mapreduce.job.tags";

  private Orphans() {}

  /** Marks the jobs that are submitted with {@code configuration} as belonging to a run. */
  public static void tagRun(Configuration configuration, String runId) {
    addTag(configuration, tagOf(runId));
  }

  /** Adds a YARN tag, keeping those that are there. */
  public static void addTag(Configuration configuration, String tag) {
    Set<String> tags = new LinkedHashSet<>(configuration.getTrimmedStringCollection(TAGS));
    tags.add(tag);
    configuration.set(TAGS, String.join(",", tags));
  }

  static void stop(Configuration configuration, String runId, Consumer<String> messages) {
    if (!ResourceManager.isUsed(configuration)) {
      return;
    }
    EnumSet<YarnApplicationState> going =
        EnumSet.complementOf(EnumSet.copyOf(ResourceManager.ENDED));
    try (YarnClient yarn = ResourceManager.connect(configuration)) {
      for (ApplicationReport orphan :
          yarn.getApplications(Set.of("MAPREDUCE"), going, Set.of(tagOf(runId)))) {
        yarn.killApplication(orphan.getApplicationId(), "Its run " + runId + " has died");
        messages.accept("Stopped " + orphan.getApplicationId() + ", which that run left behind");
      }
    } catch (IOException | YarnException | RuntimeException e) {
      messages.accept("Could not stop the jobs of run " + runId + ": " + e.getMessage());
    }
  }

  /** YARN keeps tags in lower case. */
  private static String tagOf(String runId) {
    return "tenon-" + runId.toLowerCase(Locale.ROOT);
  }
}
