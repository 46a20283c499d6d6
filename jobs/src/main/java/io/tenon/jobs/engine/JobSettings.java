package io.tenon.jobs.engine;

import io.tenon.jobs.fs.LocalFiles;
import io.tenon.jobs.settings.Settings;
import java.io.File;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Fits Hadoop's buffers and runner to a stage. What the user set with {@code -D} is left alone. */
final class JobSettings {
  private static final long MEGABYTE = 1 << 20;
  private static final long LEAST_SPLIT = 4 * MEGABYTE;
  private static final long BLOCK = 128 * MEGABYTE;

  /** Maps in about the time that its container takes to start. */
  private static final long SPLIT_ON_YARN = 4 * BLOCK;

  /** In one JVM a task costs little, and small ones reuse each other's buffers. */
  private static final long MOST_SHUFFLED_SPLIT_HERE = 40 * MEGABYTE;

  private static final long MOST_SORT_BUFFER = 256 * MEGABYTE;

  /** Clearing a buffer that stays empty costs more than the spills of one that is too small. */
  private static final long SORT_BUFFER_IF_SHRINKING = 12 * MEGABYTE;

  /** Roughly how much larger a mapper's output is than its compressed input. */
  private static final int EXPANSION = 2;

  private static final String OOZIE_ACTION = "/action.xml";

  private JobSettings() {}

  /** The input of one map task: a size that gives every task, and every thread, an equal share. */
  static long splitBytes(Configuration configuration, Placement placement, Stage stage) {
    long inputBytes = stage.inputBytes();
    long rounds = 1 + inputBytes / (placement.threads() * largestSplit(placement, stage));
    long even = 1 + inputBytes / (rounds * placement.threads());
    return Math.max(
        1, configuration.getLongBytes(FileInputFormat.SPLIT_MAXSIZE, Math.max(LEAST_SPLIT, even)));
  }

  private static long largestSplit(Placement placement, Stage stage) {
    if (!placement.inProcess()) {
      return stage.waitsOnServer ? BLOCK : SPLIT_ON_YARN;
    }
    return stage.reduction == null || stage.mayShrink
        ? BLOCK
        : Math.min(BLOCK, (long) (MOST_SHUFFLED_SPLIT_HERE / stage.shuffledShare));
  }

  /** A sort buffer that takes a whole split's output in one spill, and is no larger than that. */
  static void sizeShuffle(
      Configuration configuration, Placement placement, Stage stage, long largestSplit) {
    long most =
        stage.mayShrink && placement.inProcess() ? SORT_BUFFER_IF_SHRINKING : MOST_SORT_BUFFER;
    long buffer = Math.min(largestSplit * EXPANSION, Math.min(most, placement.heap() / 4));
    prefer(configuration, MRJobConfig.IO_SORT_MB, 1 + buffer / MEGABYTE);
    prefer(configuration, MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.99);
    prefer(configuration, MRJobConfig.IO_SORT_FACTOR, 64);
    prefer(configuration, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, placement.reducerHeap());
    prefer(configuration, MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.3);
    prefer(configuration, MRJobConfig.SHUFFLE_MERGE_PERCENT, 0.95);
    prefer(configuration, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1.0);
    prefer(configuration, "io.file.buffer.size", 64 * 1024);
  }

  /** Runs the job in this JVM, with all of the runner's own files under {@code temporary}. */
  static void runHere(Configuration configuration, Placement placement, File temporary) {
    if (!Placement.isLocal(configuration)) {
      // What Oozie lists for the cache is on the launcher's class path already.
      for (String key :
          List.of(
              MRJobConfig.CACHE_FILES,
              MRJobConfig.CACHE_ARCHIVES,
              MRJobConfig.CLASSPATH_FILES,
              MRJobConfig.CLASSPATH_ARCHIVES,
              MRJobConfig.JAR,
              MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH,
              "tmpjars",
              "tmpfiles",
              "tmparchives")) {
        configuration.unset(key);
      }
      configuration.set("mapreduce.framework.name", "local");
    }
    LocalFiles.install(configuration);
    configuration.set("mapreduce.cluster.local.dir", new File(temporary, "local").getPath());
    configuration.set(
        "mapreduce.jobtracker.staging.root.dir", new File(temporary, "staging").getPath());
    configuration.set("mapreduce.jobtracker.system.dir", new File(temporary, "system").getPath());
    configuration.setBoolean("mapreduce.client.genericoptionsparser.used", true);
    prefer(configuration, "mapreduce.local.map.tasks.maximum", placement.threads());
    prefer(configuration, "mapreduce.local.reduce.tasks.maximum", placement.threads());
  }

  /** Sets a value unless this run did. A cluster's site files do not know the stage's size. */
  static void prefer(Configuration configuration, String key, Object value) {
    String[] sources = configuration.getPropertySources(key);
    if (sources == null || isTheClusters(configuration, key, sources[sources.length - 1])) {
      configuration.set(key, value.toString());
    }
  }

  private static boolean isTheClusters(Configuration configuration, String key, String source) {
    return source.endsWith(OOZIE_ACTION)
        ? !configuration.getTrimmedStringCollection(Settings.OWN_KEYS).contains(key)
        : source.endsWith("-default.xml") || source.endsWith("-site.xml");
  }
}
