package io.tenon.jobs.table;

import java.io.Serializable;
import java.net.URI;
import org.apache.hadoop.fs.Path;

/**
 * One file of an input.
 *
 * @param uri the qualified path, as {@code Path.toUri()} gives it
 * @param rows how many rows its manifest promises, or -1 where there is none
 */
public record TableFile(URI uri, long bytes, long modified, long rows) implements Serializable {
  public Path path() {
    return new Path(uri);
  }
}
