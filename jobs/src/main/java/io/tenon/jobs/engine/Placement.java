package io.tenon.jobs.engine;

import io.tenon.jobs.settings.Settings;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.NativeCodeLoader;

/**
 * Where a stage's tasks run, and how much room that gives them.
 *
 * @param inProcess in this JVM, on Hadoop's local runner, rather than on YARN
 * @param threads how many tasks share this JVM at once
 * @param heap the heap that any task can count on
 * @param reducerHeap that of a reducer, which is no less
 */
record Placement(boolean inProcess, int threads, long heap, long reducerHeap) {

  private static final long MEGABYTE = 1 << 20;

  private static final long LEAST_HEAP = 160 * MEGABYTE;
  private static final long DEFAULT_CONTAINER_MEGABYTES = 1024;
  private static final long SMALL_STAGE = 64 * MEGABYTE;

  /** Java reports less than its -Xmx, since a collector keeps a part of the heap empty. */
  private static final double USABLE_HEAP = 0.85;

  static Placement of(Configuration configuration, long inputBytes) {
    if (isLocal(configuration)) {
      return here(Runtime.getRuntime().availableProcessors());
    }
    if (isInLauncher()
        && canShuffleHere()
        && inputBytes < Settings.of(configuration::get).launcherMaxBytes().orElse(SMALL_STAGE)) {
      return inLauncher();
    }
    return new Placement(
        false, 1, containerHeaps(configuration).getMin(), reducerHeap(configuration));
  }

  /** A launcher's container has one core, however many its node has. */
  static Placement inLauncher() {
    return here(1);
  }

  /**
   * This launcher, if the stage would run inside its master and the launcher has a task's heap. It
   * has as many cores as a master, and is already started. A limit that the user set is exact.
   */
  Optional<Placement> launcherForMaster(Configuration configuration, Stage stage) {
    long own = Runtime.getRuntime().maxMemory();
    return isInLauncher()
            && Settings.of(configuration::get).launcherMaxBytes().isEmpty()
            && (double) own >= USABLE_HEAP * (double) containerHeaps(configuration).getMax()
            && YarnSettings.preferMaster(new Configuration(configuration), this, stage)
        ? Optional.of(new Placement(true, 1, Math.min(own, heap), Math.min(own, reducerHeap)))
        : Optional.empty();
  }

  /** The heaps of a mapper and of a reducer on YARN. */
  static LongSummaryStatistics containerHeaps(Configuration configuration) {
    return LongStream.of(
            containerHeap(configuration, MRJobConfig.MAP_JAVA_OPTS, MRJobConfig.MAP_MEMORY_MB),
            reducerHeap(configuration))
        .summaryStatistics();
  }

  static boolean isLocal(Configuration configuration) {
    return configuration.getTrimmed("mapreduce.framework.name", "local").equals("local");
  }

  static boolean isInLauncher() {
    return System.getProperty("oozie.action.conf.xml") != null;
  }

  /** A third of the heap, which leaves the rest to Hadoop's buffers and the collector. */
  long memory(Configuration configuration) {
    return budget(configuration, heap);
  }

  long reducerMemory(Configuration configuration) {
    return budget(configuration, reducerHeap);
  }

  private static long reducerHeap(Configuration configuration) {
    return containerHeap(configuration, MRJobConfig.REDUCE_JAVA_OPTS, MRJobConfig.REDUCE_MEMORY_MB);
  }

  private static long budget(Configuration configuration, long heap) {
    return Settings.of(configuration::get)
        .taskMemoryBytes()
        .orElse(Math.min(heap / 3, 1024 * MEGABYTE));
  }

  /** Under Kerberos, Hadoop opens map output only through its native library. */
  static boolean canShuffleHere() {
    return !UserGroupInformation.isSecurityEnabled() || NativeCodeLoader.isNativeCodeLoaded();
  }

  private static Placement here(int cores) {
    long heap = Runtime.getRuntime().maxMemory();
    int threads = (int) Math.max(1, Math.min(cores, heap / LEAST_HEAP));
    return new Placement(true, threads, heap / threads, heap / threads);
  }

  private static long containerHeap(
      Configuration configuration, String optionsKey, String sizeKey) {
    int stated =
        JobConf.parseMaximumHeapSizeMB(
            configuration.get(optionsKey, configuration.get("mapred.child.java.opts", "")));
    if (stated > 0) {
      return stated * MEGABYTE;
    }
    long container = configuration.getLong(sizeKey, -1);
    float share = configuration.getFloat(MRJobConfig.HEAP_MEMORY_MB_RATIO, 0.8f);
    return (long)
        (share * (double) ((container > 0 ? container : DEFAULT_CONTAINER_MEGABYTES) * MEGABYTE));
  }
}
