package io.tenon.jobs.publish;

import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.table.WorkArea;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The run whose folder is in an output's lock.
 *
 * @param attempt empty if its record is missing, as it is only in a folder that no one works in
 */
record Occupant(Path folder, Optional<Attempt> attempt, boolean alive) {
  static Optional<Occupant> of(Configuration configuration, FileSystem fileSystem, WorkArea area)
      throws IOException {
    while (true) {
      List<FileStatus> runs = Locations.children(fileSystem, area.lock());
      if (runs.isEmpty()) {
        return Optional.empty();
      }
      Path folder = runs.get(0).getPath();
      Optional<Attempt> attempt = Attempts.read(fileSystem, Attempts.in(folder));
      boolean alive =
          attempt.isPresent() && isAlive(configuration, fileSystem, folder, attempt.get());
      // A run that let go of the lock while it was being looked at has not died.
      if (alive || fileSystem.exists(folder)) {
        return Optional.of(new Occupant(folder, attempt, alive));
      }
    }
  }

  String describe() {
    return attempt.map(Attempt::describe).orElse("run " + folder.getName());
  }

  private static boolean isAlive(
      Configuration configuration, FileSystem fileSystem, Path folder, Attempt attempt)
      throws IOException {
    Holder holder = attempt.holder();
    if (holder.equals(Holder.self())) {
      return Heartbeat.isBeating(attempt.runId());
    }
    long lastBeat =
        Locations.status(fileSystem, Attempts.in(folder))
            .map(FileStatus::getModificationTime)
            .orElse(0L);
    if (holder.diedHere() || System.currentTimeMillis() - lastBeat > attempt.lease().toMillis()) {
      return false;
    }
    return holder.container().isEmpty()
        || !YarnHolders.hasEnded(configuration, holder.container(), Holder.self().container());
  }
}
