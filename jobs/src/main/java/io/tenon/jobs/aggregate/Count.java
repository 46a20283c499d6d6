package io.tenon.jobs.aggregate;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;

/** Counts values. */
final class Count implements Accumulator {
  private long count;

  @Override
  public int add(Object value) {
    count++;
    return 0;
  }

  @Override
  public void writeState(ByteSink out) {
    out.writeLong(count);
  }

  @Override
  public void mergeState(ByteCursor in) {
    count += in.readLong();
  }

  @Override
  public Object result() {
    return count;
  }
}
