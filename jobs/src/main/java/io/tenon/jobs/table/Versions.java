package io.tenon.jobs.table;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds a published file after its table was replaced. Its name holds the run id, so is unique. */
public final class Versions {
  /** A version moves at most from its place to a run folder, with that folder, and to its rest. */
  private static final int MOVES = 4;

  private Versions() {}

  /** Where the file is at this moment. */
  public static Path locate(Configuration configuration, TableFile file) throws IOException {
    FileSystem fileSystem = file.path().getFileSystem(configuration);
    for (int look = 0; look < MOVES; look++) {
      if (fileSystem.exists(file.path())) {
        return file.path();
      }
      for (Path candidate : candidates(fileSystem, file.path())) {
        if (fileSystem.exists(candidate)) {
          return candidate;
        }
      }
    }
    throw new RunFailedException(
        Locations.show(file.path())
            + " is gone: it was deleted, or its table was replaced longer ago than old versions"
            + " are kept, or many times since. Run again.");
  }

  /** Opens the file, wherever it is at this moment. */
  public static FSDataInputStream open(Configuration configuration, TableFile file)
      throws IOException {
    FileSystem fileSystem = file.path().getFileSystem(configuration);
    Path path = file.path();
    for (int look = 0; ; look++) {
      try {
        return fileSystem.open(path);
      } catch (FileNotFoundException e) {
        if (look == MOVES) {
          throw e;
        }
        path = locate(configuration, file);
      }
    }
  }

  private static List<Path> candidates(FileSystem fileSystem, Path file) throws IOException {
    List<Path> found = new ArrayList<>();
    String inside = file.getName();
    // The table's folder is the file's own, or lies above its partitions or its hidden folder.
    for (Path output = file.getParent(); !output.isRoot(); output = output.getParent()) {
      for (Path version : new WorkArea(output).earlierVersions(fileSystem)) {
        found.add(Locations.child(version, inside));
      }
      if (!output.getName().startsWith("_") && !Partition.isFolder(output.getName())) {
        break;
      }
      inside = output.getName() + "/" + inside;
    }
    return found;
  }
}
