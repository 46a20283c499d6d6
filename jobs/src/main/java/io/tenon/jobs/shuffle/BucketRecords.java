package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import java.io.IOException;
import org.apache.hadoop.mapreduce.ReduceContext;

/** The reduce side of the packed shuffle: sorts each bucket as its turn comes. */
final class BucketRecords extends EntryRecords {
  private final ReduceContext<Bytes, Bytes, ?, ?> reducer;
  private final EntrySorter sorter;
  // The current group: its first eight bytes, its length, and all of it only if it is longer.
  private long groupStart;
  private int groupLength;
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
    long start = Words.prefix(next.array, next.keyStart, next.groupLength);
    startsGroup =
        received++ == 0
            || start != groupStart
            || next.groupLength != groupLength
            || (groupLength > Long.BYTES
                && !Words.equal(group.array(), 0, next.array, next.keyStart, groupLength));
    groupStart = start;
    groupLength = next.groupLength;
    if (startsGroup && groupLength > Long.BYTES) {
      group.clear();
      group.write(next.array, next.keyStart, groupLength);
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
