package io.tenon.jobs.format;

import io.tenon.jobs.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one range of one file. */
public interface BatchReader extends Closeable {
  /** The next rows, valid until the next call, or null after the last. Never an empty batch. */
  @Nullable Batch next() throws IOException;

  /** About where in the file it has come to. */
  long position() throws IOException;

  /** How many rows it has passed over so far, since none of them could meet the scan's filter. */
  default long skipped() {
    return 0;
  }
}
