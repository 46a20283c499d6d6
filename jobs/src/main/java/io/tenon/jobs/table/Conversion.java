package io.tenon.jobs.table;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;

/** Rewrites one Avro value in another type, keeping what it means. */
public interface Conversion {
  /** Reads one value from {@code in}, and appends it to {@code out}. */
  void convert(ByteCursor in, ByteSink out);
}
