package io.tenon.jobs.engine;

import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;

/** What a stage needs on YARN, where starting a JVM costs more than mapping 256 MB does. */
final class YarnSettings {
  private static final long MEGABYTE = 1 << 20;

  /**
   * Leaves Hadoop's start-up code uncompiled, which is a third of a short task's CPU time. A job's
   * own loops pass these counts in milliseconds.
   */
  private static final String LATE_COMPILING =
      "-XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=10"
          + " -XX:Tier3CompileThreshold=10000 -XX:Tier4InvocationThreshold=200000"
          + " -XX:Tier4MinInvocationThreshold=50 -XX:Tier4CompileThreshold=200000"
          + " -XX:Tier4BackEdgeThreshold=1000000";

  private YarnSettings() {}

  static void apply(Configuration configuration) {
    String ofTasks = MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS;
    compileLate(configuration, MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, ofTasks);
    compileLate(configuration, MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, ofTasks);
    compileLate(configuration, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "");
  }

  /**
   * Asks the application master to run the tasks itself, one after the other: Hadoop's uber mode.
   * Hadoop declines if the master's container is smaller than a task's.
   *
   * @return false if the stage is more than one task's share, if the master is not fit for it, or
   *     if the user has said no
   */
  static boolean preferMaster(Configuration configuration, Placement placement, Stage stage) {
    return !placement.inProcess()
        && stage.inputBytes() <= JobSettings.splitBytes(configuration, placement, stage)
        && preferMaster(configuration, stage.reduction == null ? 0 : stage.reduction.reducers());
  }

  static boolean preferMaster(Configuration configuration, int reducers) {
    int heapMegabytes =
        JobConf.parseMaximumHeapSizeMB(
            configuration.get(
                MRJobConfig.MR_AM_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_COMMAND_OPTS));
    // Under Kerberos a shuffle needs Hadoop's native library, which a master may not be given.
    int mostReducers = UserGroupInformation.isSecurityEnabled() ? 0 : 1;
    if (reducers > mostReducers
        || heapMegabytes * MEGABYTE < Placement.containerHeaps(configuration).getMax()) {
      return false;
    }
    JobSettings.prefer(configuration, MRJobConfig.JOB_UBERTASK_ENABLE, true);
    return configuration.getBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
  }

  /** Of two values for an option Java takes the last, so the cluster's and the user's win. */
  private static void compileLate(Configuration configuration, String key, String whenUnset) {
    String options = Objects.requireNonNullElse(configuration.getRaw(key), whenUnset);
    configuration.set(key, LATE_COMPILING + " " + options);
  }
}
