package io.tenon.jobs.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Records in order. */
interface EntryStream {
  /** The next record, valid until the next call, or null after the last. */
  @Nullable Entry next() throws IOException;
}
