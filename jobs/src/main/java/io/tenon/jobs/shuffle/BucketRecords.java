package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.mapreduce.ReduceContext;

/** The reduce side of the packed shuffle: sorts each bucket as its turn comes. */
final class BucketRecords extends EntryRecords {
  private final ReduceContext<Bytes, Bytes, ?, ?> reducer;
  private final EntrySorter sorter;
  private final ByteSink group = new ByteSink();
  private EntryStream bucket = () -> null;

  BucketRecords(ReduceContext<Bytes, Bytes, ?, ?> reducer, EntrySorter sorter) {
    this.reducer = reducer;
    this.sorter = sorter;
  }

  @Override
  public boolean next() throws IOException {
    Entry next = bucket.next();
    while (next == null) {
      if (!sortNextBucket()) {
        return false;
      }
      next = bucket.next();
    }
    current = next;
    startsGroup =
        received++ == 0
            || !Arrays.equals(
                group.array(),
                0,
                group.length(),
                next.array,
                next.keyStart,
                next.keyStart + next.groupLength);
    if (startsGroup) {
      group.clear();
      group.write(next.array, next.keyStart, next.groupLength);
    }
    return true;
  }

  private boolean sortNextBucket() throws IOException {
    try {
      if (!reducer.nextKey()) {
        return false;
      }
      for (Bytes batch : reducer.getValues()) {
        sorter.add(batch.array, batch.length);
      }
    } catch (InterruptedException e) {
      throw Bytes.stopped(e);
    }
    bucket = sorter.sorted();
    return true;
  }
}
