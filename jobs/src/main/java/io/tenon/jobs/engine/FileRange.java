package io.tenon.jobs.engine;

import io.tenon.jobs.table.TableFile;
import java.io.Serializable;

/** The part of a file that one map task reads. */
public record FileRange(TableFile file, long start, long length) implements Serializable {
  public boolean isWholeFile() {
    return start == 0 && length == file.bytes();
  }
}
