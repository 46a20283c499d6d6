package io.tenon.jobs.engine;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.shuffle.ShuffleWriter;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** One attempt at a map or reduce task: its files, totals and resources, and its report. */
final class TaskAttempt implements Task, Closeable {
  /** What the attempt is there to do. */
  interface Work {
    void run(TaskAttempt task, TaskPlan plan) throws IOException;
  }

  private final TaskAttemptContext context;
  private final TaskPlan plan;
  private final StageFolder folder;
  private final Map<String, ChannelWriter> writers = new LinkedHashMap<>();
  private final List<TaskReport.Output> completed = new ArrayList<>();
  private final Map<String, Long> counts = new LinkedHashMap<>();
  private final List<Serializable> notes = new ArrayList<>();
  private final Deque<Closeable> resources = new ArrayDeque<>();
  private @Nullable ShuffleWriter shuffle;
  private ReadProgress reading = ReadProgress.UNHEARD;
  private int files;

  private TaskAttempt(TaskAttemptContext context, StageFolder folder) throws IOException {
    this.context = context;
    this.folder = folder;
    plan = TaskPlan.from(context.getConfiguration());
  }

  /** Does the work, and leaves either its report or the cause of its failure for the driver. */
  static void run(TaskAttemptContext context, Work work) throws IOException {
    StageFolder folder = StageFolder.from(context.getConfiguration());
    try (TaskAttempt task = new TaskAttempt(context, folder)) {
      work.run(task, task.plan);
      task.report();
    } catch (IOException
        | RuntimeException
        | VirtualMachineError
        | LinkageError
        | FSError failure) {
      TaskFailures.report(context.getConfiguration(), failure);
      try {
        folder.fail(
            context.getTaskAttemptID(), TaskFailures.classify(context.getConfiguration(), failure));
      } catch (IOException unrecorded) {
        failure.addSuppressed(unrecorded);
      }
      throw failure;
    }
  }

  void sendThrough(@Nullable ShuffleWriter writer) {
    shuffle = writer;
  }

  void onAdvance(ReadProgress listener) {
    reading = listener;
  }

  @Override
  public void advance(long bytes) throws IOException {
    progress();
    reading.advance(bytes);
  }

  @Override
  public Configuration configuration() {
    return context.getConfiguration();
  }

  @Override
  public int number() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  @Override
  public RowWriter writer(Channel channel) {
    return writers.computeIfAbsent(
        channel.folder(),
        unused ->
            new ChannelWriter(
                channel,
                context.getTaskAttemptID() + "." + files++ + ".rows",
                folder,
                plan.storage().of(channel),
                memory()));
  }

  @Override
  public void completeFiles() throws IOException {
    for (ChannelWriter writer : writers.values()) {
      writer.complete().ifPresent(completed::add);
    }
    writers.clear();
  }

  @Override
  public ShuffleWriter shuffle() {
    return requireNonNull(shuffle, "Only the mappers of a stage with reducers can shuffle");
  }

  @Override
  public <T> T broadcast(String name, Class<T> type, Function<byte[], T> index) throws IOException {
    Broadcast file =
        plan.broadcasts().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    return file.load(configuration(), type, index);
  }

  @Override
  public void count(String name, long amount) {
    counts.merge(name, amount, Long::sum);
  }

  @Override
  public void note(Serializable value) {
    notes.add(value);
  }

  @Override
  public long memory() {
    return context.getTaskAttemptID().getTaskType() == TaskType.MAP
        ? plan.mapperMemory()
        : plan.reducerMemory();
  }

  @Override
  public File spillFile() throws IOException {
    String[] disks = configuration().getTrimmedStrings("mapreduce.cluster.local.dir");
    File disk = new File(new Path(disks[resources.size() % disks.length]).toUri().getPath());
    File file =
        Files.createTempFile(Files.createDirectories(disk.toPath()), "tenon-", ".spill").toFile();
    closeAtEnd(() -> Files.deleteIfExists(file.toPath()));
    return file;
  }

  @Override
  public <T extends Closeable> T closeAtEnd(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public void progress() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The job was stopped");
    }
    context.progress();
  }

  @Override
  public void close() throws IOException {
    IOException failure = null;
    writers.values().forEach(resources::push);
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void report() throws IOException {
    completeFiles();
    folder.report(context.getTaskAttemptID(), new TaskReport(completed, counts, notes));
  }
}
