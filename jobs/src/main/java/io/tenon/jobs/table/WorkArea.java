package io.tenon.jobs.table;

import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where the working files of one output folder lie. They are beside it, so that they can be renamed
 * in and out, and under a name that other readers ignore.
 */
public record WorkArea(Path output) {
  static final String FOLDER = ".tenon";
  private static final String OUTPUTS = FOLDER + "/outputs";

  /** In a run folder: the version that the run has moved out of the way. */
  public static final String DISPLACED = "old";

  /** In a run folder: all that the run has written and not published. */
  public static final String SCRATCH = "scratch";

  /** In a published folder: the rows that were rejected. */
  public static final String REJECTS = "_rejects";

  /** Holds a folder for each output in {@code parent} that a run has ever begun on. */
  public static Path outputsIn(Path parent) {
    return new Path(parent, OUTPUTS);
  }

  /** Holds the working files and records of the outputs in {@code parent}. */
  public static Path rootIn(Path parent) {
    return new Path(parent, FOLDER);
  }

  /** Holds the working files of this output and its neighbours. */
  public Path root() {
    return rootIn(output.getParent());
  }

  /** As {@link #root}, but one for all the hours of a table, since a past day sees no more runs. */
  public Path sharedRoot() {
    return isHour() ? rootIn(output.getParent().getParent()) : root();
  }

  /** Says which schema was last found to fit all the days beside this output. */
  public Path schemaNote() {
    return new Path(sharedRoot(), "checked-schema");
  }

  /** Where a run makes a folder, empty and for a moment, before moving it into its own. */
  public Path cradle(String runId) {
    return Locations.child(output.getParent(), FOLDER + "-" + runId);
  }

  /** Holds this output's own working files, and admits those whom the output admits. */
  public Path home() {
    return inHome("");
  }

  /** Holds the folder of the one run that may write the output. */
  public Path lock() {
    return inHome("lock");
  }

  /** Holds the folders of runs that lost the lock, until they are cleared away. */
  public Path ended() {
    return inHome("ended");
  }

  /** The record of the last attempt that ended. */
  public Path lastAttempt() {
    return inHome("attempt.json");
  }

  /** The rows that the last attempt rejected, if it failed. */
  public Path failedRejects() {
    return inHome("rejects");
  }

  /** Holds replaced versions of this output and its neighbours, by the hour when they expire. */
  public Path replaced() {
    return new Path(sharedRoot(), "replaced");
  }

  /** Holds this output's versions that expire at {@code hour}, a child of {@link #replaced}. */
  public Path replacedUntil(Path hour) {
    return Locations.child(
        hour, (isHour() ? output.getParent().getName() + "," : "") + output.getName());
  }

  /** The versions that runs have moved out of the output's place and not yet put away. */
  public List<Path> displaced(FileSystem fileSystem) throws IOException {
    List<Path> versions = new ArrayList<>();
    for (Path runs : List.of(lock(), ended())) {
      for (FileStatus run : Locations.children(fileSystem, runs)) {
        Path version = new Path(run.getPath(), DISPLACED);
        if (fileSystem.exists(version)) {
          versions.add(version);
        }
      }
    }
    return versions;
  }

  /** Every earlier version that is still kept, looked for in the order in which versions move. */
  public List<Path> earlierVersions(FileSystem fileSystem) throws IOException {
    List<Path> versions = displaced(fileSystem);
    replacedVersions(fileSystem).forEach(version -> versions.add(version.getPath()));
    return versions;
  }

  /** The versions of this output that have been put away. */
  public List<FileStatus> replacedVersions(FileSystem fileSystem) throws IOException {
    List<FileStatus> versions = new ArrayList<>();
    for (FileStatus hour : Locations.children(fileSystem, replaced())) {
      versions.addAll(Locations.children(fileSystem, replacedUntil(hour.getPath())));
    }
    return versions;
  }

  private Path inHome(String name) {
    return Locations.child(output, "../" + OUTPUTS + "/" + output.getName() + "/" + name);
  }

  private boolean isHour() {
    return output.getName().startsWith("hr=")
        && Period.ofFolder(output.toUri().getPath()).isPresent();
  }
}
