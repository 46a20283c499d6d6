package io.tenon.jobs.engine;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.PartFormat;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.fs.StrictFiles;
import io.tenon.jobs.table.PartFile;
import io.tenon.jobs.table.PartWriter;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Runs the stages of one job, and puts what they write into its staging folder. */
public final class Engine {

  private static final long BYTES_PER_REDUCER = 512L << 20;
  private static final long BYTES_PER_REDUCER_HERE = 96L << 20;
  private static final long LEAST_BYTES_PER_THREAD = 4L << 20;
  private static final int MOST_REDUCERS = 999;

  private final Configuration configuration;
  private final Messages messages;
  private final Run run;
  private final StrictFiles files;
  private final PartFiles parts;

  private final Set<Path> made = new HashSet<>();
  private Storage storage;
  private int names;

  /**
   * One run of a job. Both folders exist, are qualified, and lie on one file system.
   *
   * @param staging becomes the published folder
   * @param scratch is deleted after the run
   * @param reducers as the user gave it, if at all
   */
  public record Run(
      String id,
      Path staging,
      Path scratch,
      PartFormat format,
      String codec,
      @Nullable Integer reducers) {}

  public Engine(Configuration configuration, Messages messages, Run run) throws IOException {
    this.configuration = configuration;
    this.messages = messages;
    this.run = run;
    files = StrictFiles.of(configuration, run.scratch());
    parts = new PartFiles(configuration, files, run.id(), run.reducers() == null);
    storage = new Storage(run.format(), run.codec(), false);
  }

  /** What {@link Task#memory} will be in a stage that reads {@code inputBytes}. */
  public static long taskMemory(Configuration configuration, long inputBytes) {
    return Placement.of(configuration, inputBytes).memory(configuration);
  }

  /** The configuration that stages start from. Changes to it reach later stages' tasks. */
  public Configuration configuration() {
    return configuration;
  }

  public Messages messages() {
    return messages;
  }

  public String runId() {
    return run.id();
  }

  /** The folder that will be published. */
  public Path staging() {
    return run.staging();
  }

  /**
   * From now on the result's rows go to a folder of their own, from which they are dealt into
   * partitions.
   */
  public void holdResultBack() {
    storage = new Storage(run.format(), run.codec(), true);
  }

  /** The result's {@code files} that were held back, as a table. */
  public Table heldBack(List<PartFile> parts, Schema schema) {
    return new Table(
        "the result", schema, parts.stream().map(part -> part.in(heldBack())).toList(), null);
  }

  /** Whether each folder of the result must have just one file. */
  public boolean wantsOneFile() {
    return run.format().onlyFile().isPresent();
  }

  /** Stages a file with no rows, from which any reader can take the columns. */
  public PartFile writeEmpty(Channel channel) throws IOException {
    String name = PartFiles.name(run.format(), 0, run.id());
    PartWriter empty =
        run.format()
            .create(files.create(Locations.child(folderOf(channel), name)), channel.schema(), 0);
    empty.close();
    return new PartFile(
        channel.folder().isEmpty() ? name : channel.folder() + "/" + name, 0, empty.bytes());
  }

  /** A path that nothing has used yet, in a folder that goes when the run ends. */
  public Path scratchPath(String purpose) {
    return new Path(run.scratch(), purpose + "-" + names++);
  }

  /** Makes files and folders in the run's folders, and fails if the run was taken over. */
  public StrictFiles files() {
    return files;
  }

  /** The number that the user asked for, or else one that suits this much input. */
  public int reducersFor(long inputBytes) {
    return reducersFor(inputBytes, inputBytes, false);
  }

  /**
   * For a stage whose mappers pass on only {@code shuffledBytes} of their input, or less if it
   * {@link Stage#shrinking shrinks}.
   */
  public int reducersFor(long inputBytes, long shuffledBytes, boolean mayShrink) {
    if (run.reducers() != null) {
      return run.reducers();
    }
    Placement placement = Placement.of(configuration, inputBytes);
    int threads = placement.threads();
    long each = placement.inProcess() && !mayShrink ? BYTES_PER_REDUCER_HERE : BYTES_PER_REDUCER;
    long toFillCores = Math.min(threads, 1 + shuffledBytes / LEAST_BYTES_PER_THREAD);
    long rounds = 1 + shuffledBytes / (each * threads);
    return (int) Math.min(MOST_REDUCERS, toFillCores * rounds);
  }

  public StageResult run(Stage stage) throws IOException {
    Finished job;
    try {
      job = runWhereItFits(stage);
    } catch (NotAdmittedException e) {
      messages.say(stage.name + ": running in the launcher instead. " + e.getMessage());
      job = run(stage, configuration, Placement.inLauncher());
    }
    // Nothing is tried again from here on, since a second attempt would add its files to these.
    StageResult result = new StageResult(stage, job.reports());
    for (List<TaskReport.Output> outputs : result.outputs().values()) {
      Channel channel = outputs.get(0).channel();
      Path target = folderOf(channel);
      List<PartFile> written = outputs.stream().map(TaskReport.Output::file).toList();
      result.place(
          channel,
          target,
          parts.place(written, channel.schema(), storage.of(channel), job.folder(), target));
    }
    return result;
  }

  /** A job that succeeded, whose files still lie in its own folder. */
  private record Finished(List<TaskReport> reports, Path folder) {}

  private Finished runWhereItFits(Stage stage) throws IOException {
    Placement placement = Placement.of(configuration, stage.inputBytes());
    Optional<Placement> launcher = placement.launcherForMaster(configuration, stage);
    if (launcher.isPresent()) {
      try {
        return run(stage, configuration, launcher.get());
      } catch (RunFailedException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw e;
        }
        // Any failure may be the launcher's own: it can lack a task's native libraries or options.
        messages.say(stage.name + ": trying again on YARN. " + e.getMessage());
      }
    }
    try {
      return run(stage, configuration, placement);
    } catch (MasterFailedException e) {
      messages.say(
          stage.name + ": trying again, with a container for each task. " + e.getMessage());
      Configuration apart = new Configuration(configuration);
      apart.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
      return run(stage, apart, placement);
    }
  }

  private Finished run(Stage stage, Configuration settings, Placement placement)
      throws IOException {
    Path path = scratchPath("stage");
    files.makeFolder(path);
    StageJob job =
        new StageJob(
            stage, settings, placement, new StageFolder(settings, path), storage, messages);
    return new Finished(job.run(), path);
  }

  private Path folderOf(Channel channel) throws IOException {
    if (storage.isTemporary(channel)) {
      return make(channel.temporary() ? scratchPath("rows") : heldBack());
    }
    Path folder = run.staging();
    for (String name : StringUtils.split(channel.folder(), '/')) {
      folder = make(Locations.child(folder, name));
    }
    return folder;
  }

  private Path make(Path folder) throws IOException {
    if (made.add(folder)) {
      files.makeFolder(folder);
    }
    return folder;
  }

  private Path heldBack() {
    return new Path(run.scratch(), "unpartitioned");
  }
}
