package io.tenon.jobs.ingest.text;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.table.TableFile;
import java.io.Serializable;

/**
 * Whole rows of a file: its bytes from {@code start} up to {@code end}.
 *
 * @param firstLine the number of the line at {@code start}, from 1
 */
public record Segment(TableFile file, long start, long end, long firstLine)
    implements Serializable {
  public static Segment whole(TableFile file) {
    return new Segment(file, 0, file.bytes(), 1);
  }

  /** The file as messages and rejects name it. */
  public String fileName() {
    return Locations.show(file.path());
  }

  /** A failure of the run, at one line of this file. */
  public RunFailedException failure(long line, String problem) {
    return new RunFailedException(fileName() + ", line " + line + ": " + problem);
  }
}
