package io.tenon.jobs.engine;

import io.tenon.jobs.error.Causes;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.error.TransientException;
import io.tenon.jobs.fs.FileFailure;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.DiskChecker;

/**
 * Puts a task's failure into words, and carries them to a driver in the same JVM. Hadoop's local
 * runner only logs a failure, and a full disk takes no file with its cause.
 */
final class TaskFailures implements AutoCloseable {
  private static final Map<String, TaskFailures> WATCHING = new ConcurrentHashMap<>();
  private static final int DEEPEST = 20;

  private final String stage;
  private final String spills;
  private Optional<TaskFailure> first = Optional.empty();

  /** Watches the tasks of the job with this {@code configuration}, which will run in this JVM. */
  TaskFailures(Configuration configuration, File spills) {
    this.spills = spills.getPath();
    stage = configuration.getRaw(StageFolder.KEY);
    configuration.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, Collector.class.getName());
    configuration.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, Fetcher.class.getName());
    WATCHING.put(stage, this);
  }

  /** Tells the driver, if it is in this JVM. */
  static void report(Configuration configuration, Throwable failure) {
    TaskFailures watcher = WATCHING.get(configuration.getRaw(StageFolder.KEY));
    if (watcher != null) {
      watcher.keep(classify(configuration, failure));
    }
  }

  static TaskFailure classify(Configuration configuration, Throwable failure) {
    if (failure instanceof TenonException) {
      return new TaskFailure(
          failure instanceof TransientException
              ? TaskFailure.Kind.RETRIABLE
              : TaskFailure.Kind.FATAL,
          String.valueOf(failure.getMessage()));
    }
    if (failure instanceof OutOfMemoryError) {
      return new TaskFailure(TaskFailure.Kind.OUT_OF_MEMORY, TaskOutOfMemoryException.MESSAGE);
    }
    return new TaskFailure(TaskFailure.Kind.RETRIABLE, describe(configuration, failure));
  }

  private static String describe(Configuration configuration, Throwable failure) {
    Throwable cause = failure;
    boolean spilling = false;
    for (int depth = 0; cause != null && depth < DEEPEST; depth++, cause = cause.getCause()) {
      if (cause instanceof FileFailure) {
        return String.valueOf(cause.getMessage());
      }
      spilling |=
          cause instanceof DiskChecker.DiskErrorException
              || "Spill failed".equals(cause.getMessage());
    }
    return spilling
        ? "Cannot spill to "
            + configuration.get(MRConfig.LOCAL_DIR)
            + ": "
            + Causes.withRoot(failure)
        : "A task failed: " + Causes.withRoot(failure);
  }

  synchronized Optional<TaskFailure> first() {
    return first;
  }

  @Override
  public void close() {
    WATCHING.remove(stage);
  }

  private synchronized void keep(TaskFailure failure) {
    if (first.isEmpty()) {
      // The runner's own folders below it are long, and gone by the time anyone reads this.
      String text =
          failure
              .message()
              .replaceAll(Pattern.quote(spills) + "/[^: ]*", Matcher.quoteReplacement(spills));
      boolean movable = text.contains(spills) && !Placement.isInLauncher();
      first =
          Optional.of(
              new TaskFailure(
                  failure.kind(),
                  movable ? text + ". Make room there, or set TMPDIR to another folder." : text));
    }
  }

  /** Hadoop's own collector, whose last spill and merge come after the mapper has ended. */
  static final class Collector<K, V> extends MapTask.MapOutputBuffer<K, V> {
    private Configuration configuration = new Configuration(false);

    @Override
    public void init(MapOutputCollector.Context context)
        throws IOException, ClassNotFoundException {
      configuration = context.getJobConf();
      super.init(context);
    }

    @Override
    public void flush() throws IOException, ClassNotFoundException, InterruptedException {
      try {
        super.flush();
      } catch (IOException | OutOfMemoryError e) {
        report(configuration, e);
        throw e;
      }
    }
  }

  /** Hadoop's own shuffle, which fetches and merges before the reducer begins. */
  static final class Fetcher<K, V> extends org.apache.hadoop.mapreduce.task.reduce.Shuffle<K, V> {
    private Configuration configuration = new Configuration(false);

    @Override
    @SuppressWarnings("rawtypes") // Hadoop declares it so.
    public void init(ShuffleConsumerPlugin.Context context) {
      configuration = context.getJobConf();
      super.init(context);
    }

    @Override
    public RawKeyValueIterator run() throws IOException, InterruptedException {
      try {
        return super.run();
      } catch (IOException | OutOfMemoryError e) {
        report(configuration, e);
        throw e;
      }
    }
  }
}
