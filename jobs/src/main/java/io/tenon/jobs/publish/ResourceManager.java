package io.tenon.jobs.publish;

import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;

/** Reaches YARN for questions that a run can do without, and so never waits long for it. */
public final class ResourceManager {
  static final Set<YarnApplicationState> ENDED =
      Set.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);

  private ResourceManager() {}

  public static boolean isUsed(Configuration configuration) {
    return "yarn".equals(configuration.getTrimmed("mapreduce.framework.name"));
  }

  /** A started client, which the caller closes. */
  public static YarnClient connect(Configuration configuration) {
    Configuration impatient = new Configuration(configuration);
    impatient.setInt("yarn.resourcemanager.connect.max-wait.ms", 2000);
    impatient.setInt("yarn.resourcemanager.connect.retry-interval.ms", 500);
    impatient.setInt("yarn.client.failover-max-attempts", 3);
    impatient.setInt("yarn.client.application-client-protocol.poll-timeout-ms", 60_000);
    impatient.setInt("ipc.client.connect.max.retries", 0);
    impatient.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    impatient.setBoolean("yarn.timeline-service.enabled", false);
    YarnClient yarn = YarnClient.createYarnClient();
    yarn.init(impatient);
    yarn.start();
    return yarn;
  }
}
