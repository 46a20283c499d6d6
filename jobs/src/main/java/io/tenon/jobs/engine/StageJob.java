package io.tenon.jobs.engine;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.shuffle.Bytes;
import io.tenon.jobs.shuffle.Shuffle;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Submits one stage to Hadoop, follows it, and gathers its tasks' reports. */
final class StageJob {
  private static final long LONGEST_POLL_MILLIS = 250;
  private static final int MOST_EVENTS = 10_000;

  /** A guess at what filters and aggregates leave. A bucket that is too large only sorts slower. */
  private static final int SHRINKING = 8;

  private final Stage stage;
  private final StageFolder folder;
  private final Placement placement;
  private final TaskPlan plan;
  private final Messages messages;
  private final Job job;
  private final int tasks;
  private final boolean inMaster;

  StageJob(
      Stage stage,
      Configuration base,
      Placement placement,
      StageFolder folder,
      Storage storage,
      Messages messages)
      throws IOException {
    this.stage = stage;
    this.folder = folder;
    this.messages = messages;
    job = Job.getInstance(base, "tenon " + stage.name);
    Configuration configuration = job.getConfiguration();
    this.placement = placement;
    long splitBytes = JobSettings.splitBytes(configuration, placement, stage);
    List<StageSplit> splits = Splits.of(stage, configuration, splitBytes);
    StageInputFormat.store(configuration, splits);
    job.setInputFormatClass(StageInputFormat.class);
    job.setMapperClass(StageMapper.class);
    job.setOutputFormatClass(StageOutputFormat.class);
    Stage.Reduction reduction = stage.reduction;
    job.setNumReduceTasks(reduction == null ? 0 : reduction.reducers());
    tasks = splits.size() + job.getNumReduceTasks();
    inMaster = YarnSettings.preferMaster(configuration, placement, stage);
    long memory = stage.memoryLeft(placement.memory(configuration), false);
    Shuffle shuffle = null;
    if (reduction != null) {
      shuffle =
          Shuffle.choose(
              configuration,
              reduction.order(),
              reduction.reducers(),
              (long) (stage.shuffledShare * (double) stage.inputBytes())
                  / (stage.mayShrink ? SHRINKING : 1),
              memory);
      shuffle.configure(job);
      job.setMapOutputKeyClass(Bytes.class);
      job.setMapOutputValueClass(Bytes.class);
      job.setReducerClass(StageReducer.class);
      double largest =
          splits.stream()
              .mapToDouble(split -> (double) split.bytes() * stage.shuffledShare)
              .max()
              .orElse(0);
      JobSettings.sizeShuffle(configuration, placement, stage, (long) largest);
    }
    List<RangeMapper> mappers = stage.sources.stream().map(Stage.Source::mapper).toList();
    plan =
        new TaskPlan(
            folder.path().toUri(),
            storage,
            memory,
            stage.memoryLeft(placement.reducerMemory(configuration), true),
            List.copyOf(stage.broadcasts),
            mappers,
            shuffle,
            reduction == null ? null : reduction.reducer());
    plan.store(configuration);
  }

  List<TaskReport> run() throws IOException {
    if (placement.inProcess()) {
      try (RunnerFolder temporary = new RunnerFolder(job.getConfiguration());
          TaskFailures failures = new TaskFailures(job.getConfiguration(), temporary.path())) {
        JobSettings.runHere(job.getConfiguration(), placement, temporary.path());
        submitAndWait(failures::first);
      }
    } else {
      YarnSettings.apply(job.getConfiguration());
      TaskJars.ship(job.getConfiguration(), plan.extraJars());
      stage.broadcasts.forEach(file -> file.addToCache(job));
      TokenCache.obtainTokensForNamenodes(
          job.getCredentials(), fileSystems(), job.getConfiguration());
      submitAndWait(Optional::empty);
    }
    List<TaskReport> reports = folder.reports();
    if (reports.size() != tasks) {
      throw new RunFailedException(
          "Only "
              + reports.size()
              + " of the "
              + tasks
              + " tasks of "
              + stage.name
              + " committed their output");
    }
    return reports;
  }

  /** A path on each file system that tasks use. Under Kerberos each needs its own token. */
  private Path[] fileSystems() {
    return Stream.concat(
            Stream.of(folder.path().toUri()),
            stage.sources.stream().flatMap(source -> source.files().stream()).map(TableFile::uri))
        .map(uri -> new Path(uri.getScheme(), uri.getAuthority(), "/"))
        .distinct()
        .toArray(Path[]::new);
  }

  /** The tasks of this JVM tell their failure through {@code told}, and others through a file. */
  private void submitAndWait(Supplier<Optional<TaskFailure>> told) throws IOException {
    try {
      job.submit();
      try {
        follow();
        if (!job.isSuccessful()) {
          throw ending(told.get());
        }
      } finally {
        messages.progress(stage.name, 1);
        if (!job.isComplete()) {
          job.killJob();
        }
        job.getCluster().close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailedException(stage.name + " was interrupted", e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Polls often at first, since most steps are small, and gives up at a task's first fatal error.
   */
  private void follow() throws IOException, InterruptedException {
    long started = System.nanoTime();
    long lastLook = 0;
    Admission admission = new Admission(job, stage, messages);
    while (!job.isComplete()) {
      long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started);
      if (waited - lastLook >= 2 * LONGEST_POLL_MILLIS) {
        lastLook = waited;
        failEarly();
        if (!placement.inProcess()) {
          admission.check(Duration.ofMillis(waited));
        }
        double done =
            stage.reduction == null
                ? job.mapProgress()
                : (job.mapProgress() + job.reduceProgress()) / 2;
        messages.progress(stage.name, Math.min(done, 0.99));
      }
      Thread.sleep(placement.inProcess() ? Math.min(20, 2 + waited / 50) : LONGEST_POLL_MILLIS);
    }
  }

  private void failEarly() {
    try {
      Optional<TaskFailure> fatal = folder.fatalCause();
      if (fatal.isPresent()) {
        throw fatal.get().toException();
      }
    } catch (IOException expected) {
      // The look only spares Hadoop's retries. The tasks may well outlast a name node's trouble.
    }
  }

  /** Why a job that has ended did not succeed. */
  private RunFailedException ending(Optional<TaskFailure> told)
      throws IOException, InterruptedException {
    Optional<TaskFailure> fatal = folder.fatalCause().or(() -> told);
    if (fatal.isPresent()) {
      return fatal.get().toException();
    }
    JobStatus.State state = job.getJobState();
    Optional<TaskFailure> left = folder.otherCause();
    String cause =
        left.isPresent()
            ? left.get().message()
            : "The MapReduce job " + job.getJobID() + " ended as " + state + ". " + hadoopsWords();
    return inMaster && state == JobStatus.State.FAILED
        ? new MasterFailedException(cause)
        : new RunFailedException(cause);
  }

  /** What Hadoop knows of a failure that no task could report, such as its last spill's. */
  private String hadoopsWords() throws IOException, InterruptedException {
    if (placement.inProcess()) {
      String log = Placement.isInLauncher() ? "the launcher's log in YARN" : "standard error";
      return "Its cause is in "
          + Settings.of(job.getConfiguration()::get).logFile().orElse(log)
          + ".";
    }
    return job.getStatus().getFailureInfo().strip()
        + firstDiagnosis()
        + " Its log: yarn logs -applicationId "
        + job.getJobID().toString().replace("job_", "application_");
  }

  private String firstDiagnosis() throws InterruptedException {
    try {
      for (TaskCompletionEvent event : job.getTaskCompletionEvents(0, MOST_EVENTS)) {
        if (event.getStatus().name().endsWith("FAILED")) {
          return Stream.of(job.getTaskDiagnostics(event.getTaskAttemptId()))
              .flatMap(String::lines)
              .filter(line -> !line.startsWith("\t")) // The frames of a stack trace.
              .collect(Collectors.joining(" ", " On " + event.getTaskTrackerHttp() + ": ", ""));
        }
      }
    } catch (IOException expected) {
      // The job's master has gone, and there is no history server.
    }
    return "";
  }
}
