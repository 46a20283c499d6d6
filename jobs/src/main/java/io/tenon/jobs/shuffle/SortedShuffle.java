package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Schemas;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * The classic secondary sort, in which Hadoop sorts every record. The composite key holds the
 * group, the order and the row; it is partitioned and grouped on the first, and sorted on all
 * three.
 */
record SortedShuffle(@Nullable Schema tieBreak, Buckets buckets) implements Shuffle {
  private static final String TIE_BREAK = "tenon.shuffle.tie-break";

  @Override
  public void configure(Job job) {
    job.setPartitionerClass(Bytes.GroupPartitioner.class);
    job.setSortComparatorClass(SortComparator.class);
    job.setGroupingComparatorClass(GroupComparator.class);
    if (tieBreak != null) {
      job.getConfiguration().set(TIE_BREAK, tieBreak.toString());
    }
  }

  @Override
  public Sender sender(TaskInputOutputContext<?, ?, Bytes, Bytes> mapper) {
    return new Sender() {
      private final ByteSink composite = new ByteSink();
      private final Bytes outputKey = new Bytes();
      private final Bytes nothing = new Bytes();
      private long sent;

      @Override
      public void write(ByteSink key, int groupLength, byte[] value, int start, int length)
          throws IOException {
        writeTo(
            buckets.reducerOf(buckets.bucketOf(key, groupLength)),
            key,
            groupLength,
            value,
            start,
            length);
      }

      @Override
      public void writeTo(
          int reducer, ByteSink key, int groupLength, byte[] value, int start, int length)
          throws IOException {
        composite.clear();
        Entry.write(composite, key, groupLength, value, start, length);
        outputKey.set(composite.array(), composite.length()).send(reducer, nothing, mapper);
        sent++;
      }

      @Override
      public long flush() {
        return sent;
      }
    };
  }

  @Override
  public SortedRecords receiver(ReduceContext<Bytes, Bytes, ?, ?> reducer, Workspace workspace) {
    return new EntryRecords() {
      private Iterator<Bytes> group = Collections.emptyIterator();

      @Override
      public boolean next() throws IOException {
        try {
          startsGroup = !group.hasNext();
          if (startsGroup) {
            if (!reducer.nextKey()) {
              return false;
            }
            group = reducer.getValues().iterator();
          }
          group.next(); // Moving through a group's values also moves its key.
          current.at(reducer.getCurrentKey().array, 0);
          received++;
          return true;
        } catch (InterruptedException e) {
          throw Bytes.stopped(e);
        }
      }
    };
  }

  /** Orders serialized composite keys without decoding them. */
  static final class SortComparator extends Configured implements RawComparator<Bytes> {
    private @Nullable EntryOrder order;

    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return compare(a, startA + Bytes.HEADER, b, startB + Bytes.HEADER);
    }

    @Override
    public int compare(Bytes a, Bytes b) {
      return compare(a.array, 0, b.array, 0);
    }

    // Synchronized because a reducer's in-memory and on-disk merges may share one comparator.
    private synchronized int compare(byte[] a, int startA, byte[] b, int startB) {
      if (order == null) {
        String schema = getConf().getRaw(TIE_BREAK);
        order = new EntryOrder(schema == null ? null : Schemas.parseLeniently(schema));
      }
      return order.compare(a, startA, b, startB);
    }
  }

  /** Calls two composite keys equal if their groups are. */
  static final class GroupComparator implements RawComparator<Bytes> {
    private final Entry left = new Entry();
    private final Entry right = new Entry();

    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return compare(left.at(a, startA + Bytes.HEADER), right.at(b, startB + Bytes.HEADER));
    }

    @Override
    public int compare(Bytes a, Bytes b) {
      return compare(left.at(a.array, 0), right.at(b.array, 0));
    }

    private static int compare(Entry a, Entry b) {
      return Arrays.compareUnsigned(
          a.array,
          a.keyStart,
          a.keyStart + a.groupLength,
          b.array,
          b.keyStart,
          b.keyStart + b.groupLength);
    }
  }
}
