package io.tenon.jobs.publish;

import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.fs.StrictFiles;
import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.Manifests;
import io.tenon.jobs.table.WorkArea;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Undoes interrupted swaps, keeps replaced versions for a while, and deletes what is left over. */
final class Housekeeping {
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HH'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Of an output's replaced versions, these latest and the oldest are kept. */
  private static final int LATEST_KEPT = 3;

  private final StrictFiles files;
  private final FileSystem fileSystem;
  private final WorkArea area;
  private final Duration grace;

  Housekeeping(Configuration configuration, StrictFiles files, WorkArea area) {
    this.files = files;
    this.area = area;
    fileSystem = files.fileSystem();
    grace = Settings.of(configuration::get).replacedGrace();
  }

  /** Clears up after every earlier run. The caller holds the lock. */
  void recover() throws IOException {
    for (FileStatus entry : Locations.children(fileSystem, area.home())) {
      if (entry.getPath().getName().startsWith(OutputLock.CLAIM_PREFIX)) {
        withdraw(entry.getPath());
      }
    }
    for (FileStatus run : Locations.children(fileSystem, area.ended())) {
      settle(run.getPath());
      discard(run.getPath());
    }
    dropExpired();
  }

  /** Deletes what no run and no reader needs. It writes nothing, and needs no lock. */
  void makeRoom() throws IOException {
    for (FileStatus run : Locations.children(fileSystem, area.ended())) {
      discard(new Path(run.getPath(), WorkArea.SCRATCH));
    }
    dropExpired();
    thinOut();
  }

  /** One listing of a few hours serves all the days of a step, however many there are. */
  private void dropExpired() throws IOException {
    String now = HOUR.format(Instant.now());
    for (FileStatus hour : Locations.children(fileSystem, area.replaced())) {
      if (hour.getPath().getName().compareTo(now) <= 0) {
        discard(hour.getPath());
      }
    }
  }

  /**
   * A history is replaced once for each day of a backfill. Readers have most likely begun on the
   * version from before all that, or on one of the last.
   */
  private void thinOut() throws IOException {
    List<FileStatus> versions = new ArrayList<>(area.replacedVersions(fileSystem));
    versions.sort(Comparator.comparingLong(FileStatus::getModificationTime));
    for (int i = 0; i < versions.size(); i++) {
      if (grace.isZero() || (i > 0 && i < versions.size() - LATEST_KEPT)) {
        discard(versions.get(i).getPath());
      }
    }
  }

  /** Deals with the version that a run displaced: puts it back, unless another took its place. */
  void settle(Path runFolder) throws IOException {
    Path cradle = area.cradle(runFolder.getName());
    if (fileSystem.exists(cradle)) {
      files.deleteIfEmpty(cradle);
    }
    Path displaced = new Path(runFolder, WorkArea.DISPLACED);
    if (!fileSystem.exists(displaced)) {
      return;
    }
    // Hive makes the folder of a partition that it finds missing.
    files.deleteIfEmpty(area.output());
    if (fileSystem.exists(area.output())) {
      retire(displaced, runFolder.getName());
    } else {
      files.rename(displaced, area.output());
    }
  }

  /** Puts a version away that the run {@code successor} has replaced or withdrawn. */
  void retire(Path version, String successor) throws IOException {
    Optional<Manifest> manifest = Manifests.read(fileSystem, version);
    if (manifest.isEmpty() || grace.isZero()) {
      // Files go one by one, which no reader of the output may see.
      Path doomed =
          version.equals(area.output()) ? new Path(area.lock(), successor + "/withdrawn") : version;
      if (!doomed.equals(version)) {
        files.rename(version, doomed);
      }
      discard(doomed);
      return;
    }
    Instant expiry = Instant.now().plus(grace).plus(1, ChronoUnit.HOURS);
    Path shelf = area.replacedUntil(new Path(area.replaced(), HOUR.format(expiry)));
    Passages.make(files, area, shelf);
    // Named also by its successor, since a restored backup can be replaced a second time.
    String name = manifest.get().runId() + "-before-" + successor;
    files.rename(version, Locations.child(shelf, name));
    thinOut();
  }

  /** Moves a claim away whole. If its maker is alive, it claims again. */
  private void withdraw(Path claim) throws IOException {
    try {
      files.rename(claim, Locations.child(area.ended(), claim.getName()));
    } catch (IOException expected) {
      // Its maker has just withdrawn it, or the next run will.
    }
  }

  /** Deletes a folder that nothing depends on, and that others may be deleting too. */
  void discard(Path folder) {
    try {
      fileSystem.delete(folder, true);
    } catch (IOException expected) {
      // It is left for the next run.
    }
  }
}
