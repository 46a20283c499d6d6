package io.tenon.jobs.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.Causes;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.fs.StrictFiles;
import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.Manifests;
import io.tenon.jobs.table.Published;
import io.tenon.jobs.table.WorkArea;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * One run's hold on an output. It ends with {@link #commit}, {@link #skip}, {@link #withdraw} or
 * {@link #fail}, and is then closed. Until the commit, nothing that readers can see changes.
 */
public final class Publication implements AutoCloseable {
  public static final String SUCCESS = "_SUCCESS";

  private static final DateTimeFormatter RUN_TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final StrictFiles files;
  private final FileSystem fileSystem;
  private final WorkArea area;
  private final Consumer<String> messages;
  private final Attempt attempt;
  private final OutputLock lock;
  private final Housekeeping housekeeping;
  private final Heartbeat heartbeat;
  private @Nullable Protector protector;
  private boolean withdrawn;

  private Publication(Configuration configuration, Path output, Consumer<String> messages)
      throws IOException {
    this.messages = messages;
    files = StrictFiles.of(configuration, output);
    fileSystem = files.fileSystem();
    OutputGuard.checkPlace(fileSystem, output);
    OutputGuard.inspect(fileSystem, output);
    area = new WorkArea(output);
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
    Duration lease = Settings.of(configuration::get).lockLease();
    String runId = RUN_TIME.format(now) + "-" + random;
    attempt = new Attempt(runId, Attempt.State.RUNNING, Holder.self(), lease, now, null, "");
    lock = new OutputLock(configuration, files, area, attempt);
    housekeeping = new Housekeeping(configuration, files, area);
    heartbeat = new Heartbeat(fileSystem, lock.runFolder(), attempt);
  }

  /** Locks {@code output}, waiting for another writer, and clears up after dead ones. */
  public static Publication begin(
      Configuration configuration, Path output, Consumer<String> messages) throws IOException {
    Publication publication = new Publication(configuration, output, messages);
    boolean begun = false;
    try {
      publication.takeLock();
      publication.housekeeping.recover();
      publication.protector().guardWorkArea();
      begun = true;
      return publication;
    } finally {
      if (!begun) {
        publication.close();
      }
    }
  }

  public String runId() {
    return attempt.runId();
  }

  public StrictFiles files() {
    return files;
  }

  /** What the output holds now. */
  public Optional<Published> current() throws IOException {
    return OutputGuard.inspect(fileSystem, area.output());
  }

  /** The folder that becomes the output. */
  public Path staged() {
    return new Path(scratch(), "new");
  }

  /** A folder that only this user may enter, and that is deleted when the run ends. */
  public Path scratch() {
    return new Path(lock.runFolder(), WorkArea.SCRATCH);
  }

  /** Makes {@link #staged} and {@link #scratch}, or refuses an output whose protection would go. */
  public void makeFolders() throws IOException {
    protector().makeFolders(runId(), scratch(), staged());
  }

  /** What {@link #noteSchema} last noted for this output or a neighbour, or the empty text. */
  public String notedSchema() throws IOException {
    try {
      return Locations.read(fileSystem, area.schemaNote())
          .map(note -> new String(note, UTF_8))
          .orElse("");
    } catch (AccessControlException e) {
      return "";
    }
  }

  /** Leaves a note for this user's next run of any output beside this one, in place of anyone's. */
  public void noteSchema(String note) throws IOException {
    Path draft = new Path(scratch(), area.schemaNote().getName());
    files.write(draft, note.getBytes(UTF_8));
    fileSystem.setPermission(draft, new FsPermission("600"));
    Passages.make(files, area, area.sharedRoot());
    files.replace(draft, area.schemaNote());
  }

  /** Completes the staged folder, and puts it in the output's place. */
  public void commit(Manifest manifest) throws IOException {
    files.write(new Path(staged(), Manifests.FILE), Manifests.bytes(manifest));
    files.write(new Path(staged(), SUCCESS), new byte[0]);
    current(); // Someone may have put files of their own there during the run.
    if (fileSystem.exists(area.output())) {
      protectAgain().protectResult(staged());
      files.rename(area.output(), new Path(lock.runFolder(), WorkArea.DISPLACED));
    }
    try {
      files.rename(staged(), area.output()); // This is the commit.
    } catch (IOException e) {
      if (!tookEffect(e)) {
        throw e;
      }
    }
    tryCleanup(
        () -> {
          if (protector().mayCloseNewFiles()) {
            protectAgain();
          }
          recordSuccess();
        });
  }

  /**
   * Takes the output away by one rename. It is kept as a replaced version is, for the readers that
   * have begun on it.
   */
  public void withdraw() throws IOException {
    if (current().isPresent()) {
      housekeeping.retire(area.output(), runId());
    }
    dropKeptRejects();
    fileSystem.delete(area.lastAttempt(), false);
    withdrawn = true;
  }

  /** Ends a run that found the output up to date, which also mends an earlier failure. */
  public void skip() throws IOException {
    Optional<Attempt> last = Attempts.read(fileSystem, area.lastAttempt());
    if (last.isPresent() && last.get().state() == Attempt.State.FAILED) {
      recordSuccess();
    }
  }

  /** Whether another run has taken the lock, having found this one's heartbeat stopped. */
  public boolean lostLock() throws IOException {
    return !fileSystem.exists(lock.runFolder());
  }

  /** Moves the staged rejects to where they outlast this run, and says where, if there are any. */
  public Optional<Path> keepRejects() throws IOException {
    dropKeptRejects();
    Path rejects = new Path(staged(), WorkArea.REJECTS);
    if (Locations.children(fileSystem, rejects).isEmpty()) {
      return Optional.empty();
    }
    protectAgain().protectRejects(rejects);
    files.rename(rejects, area.failedRejects());
    return Optional.of(area.failedRejects());
  }

  /** Records why the run failed. */
  public void fail(String message) {
    housekeeping.discard(scratch()); // On a full disk, this makes room for the record.
    tryCleanup(
        () -> {
          protectAgain();
          record(attempt.ended(Attempt.State.FAILED, message));
        });
  }

  /** Lets go of the lock. Whatever cannot be cleared up now is left to the next run. */
  @Override
  public void close() {
    try (heartbeat) {
      boolean settled = tryCleanup(() -> housekeeping.settle(lock.runFolder()));
      tryCleanup(
          () -> {
            if (!lostLock()) {
              Path ended = lock.release();
              if (settled) {
                housekeeping.discard(ended);
              }
              if (withdrawn) {
                files.deleteIfEmpty(area.ended());
                files.deleteIfEmpty(area.home());
              }
            }
          });
    }
  }

  /** Taking the lock writes a record, for which a full disk or quota has no room. */
  private void takeLock() throws IOException {
    try {
      lock.acquire(messages);
    } catch (IOException e) {
      tryCleanup(housekeeping::makeRoom);
      lock.acquire(messages);
    }
  }

  private boolean tookEffect(IOException failure) {
    try {
      return Manifests.read(fileSystem, area.output())
          .filter(manifest -> manifest.runId().equals(runId()))
          .isPresent();
    } catch (IOException e) {
      throw new RunFailedException(
          String.format(
              "It is not known whether %s was published (%s). It holds a whole version either way:"
                  + " run again to bring it up to date.",
              Locations.show(area.output()), failure.getMessage()),
          e);
    }
  }

  private void recordSuccess() throws IOException {
    record(attempt.ended(Attempt.State.SUCCEEDED, ""));
    dropKeptRejects();
  }

  private void record(Attempt ended) throws IOException {
    if (!fileSystem.exists(scratch())) {
      files.makePrivateFolder(scratch());
    }
    Path draft = new Path(scratch(), "outcome.json");
    files.write(draft, Attempts.bytes(ended));
    protector().protectRecord(draft);
    files.replace(draft, area.lastAttempt());
  }

  private Protector protector() throws IOException {
    if (protector == null) {
      protector = new Protector(files, area);
    }
    return protector;
  }

  /** Follows an output whose protection was changed during the run. */
  private Protector protectAgain() throws IOException {
    if (fileSystem.exists(area.output())) {
      protector = new Protector(files, area);
      protector.guardWorkArea();
    }
    return protector();
  }

  private void dropKeptRejects() throws IOException {
    if (fileSystem.exists(area.failedRejects())) {
      files.rename(area.failedRejects(), new Path(lock.runFolder(), "earlier-rejects"));
    }
  }

  /** Work whose failure must not change how the run ended. */
  private interface Cleanup {
    void run() throws IOException;
  }

  private boolean tryCleanup(Cleanup cleanup) {
    try {
      cleanup.run();
      return true;
    } catch (IOException | TenonException e) {
      messages.accept(
          "Could not tidy up in "
              + Locations.show(area.home())
              + "; the next run will: "
              + (e instanceof TenonException ? e.getMessage() : Causes.describe(e)));
      return false;
    }
  }
}
