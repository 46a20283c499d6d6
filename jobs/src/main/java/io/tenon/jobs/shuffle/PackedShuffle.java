package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * A shuffle that keeps Hadoop's sort away from single records. Mappers deal records into buckets
 * and emit batches keyed by bucket, so Hadoop sorts a hundredth as many things. A reducer then
 * sorts one bucket at a time, small enough to stay in the processor's cache.
 */
record PackedShuffle(@Nullable Schema tieBreak, Buckets buckets) implements Shuffle {
  private static final int BATCH_BYTES = 8 * 1024;
  private static final long BYTES_PER_BUCKET = 768 * 1024;
  private static final int BATCHES_PER_SLAB = 16;
  private static final int MAX_BUCKETS = 4096;

  /** Enough buckets to keep each small, while one batch for each fits a quarter of the memory. */
  static int bucketsFor(long sentBytes, long memory) {
    return (int)
        Math.min(MAX_BUCKETS, Math.min(1 + sentBytes / BYTES_PER_BUCKET, memory / 4 / BATCH_BYTES));
  }

  @Override
  public void configure(Job job) {
    job.setPartitionerClass(Bytes.GroupPartitioner.class);
    job.setSortComparatorClass(BucketComparator.class);
    job.setGroupingComparatorClass(BucketComparator.class);
  }

  @Override
  public Sender sender(TaskInputOutputContext<?, ?, Bytes, Bytes> mapper) {
    return new Dealer(buckets, mapper);
  }

  @Override
  public SortedRecords receiver(ReduceContext<Bytes, Bytes, ?, ?> reducer, Workspace workspace) {
    return new BucketRecords(reducer, new EntrySorter(new EntryOrder(tieBreak), workspace));
  }

  /** Fills a batch for each bucket. */
  private static final class Dealer implements Sender {
    private final Buckets buckets;
    private final TaskInputOutputContext<?, ?, Bytes, Bytes> mapper;

    /** Batches lie side by side, so that finding the end of one misses no cache. */
    private final byte[][] slabs;

    private final int[] lengths;
    private final Bytes number = new Bytes().set(new byte[Integer.BYTES], Integer.BYTES);
    private final Bytes content = new Bytes();
    private final ByteSink staged = new ByteSink();
    private final Entry entry = new Entry();
    private long sent;

    Dealer(Buckets buckets, TaskInputOutputContext<?, ?, Bytes, Bytes> mapper) {
      this.buckets = buckets;
      this.mapper = mapper;
      lengths = new int[buckets.count()];
      slabs = new byte[1 + lengths.length / BATCHES_PER_SLAB][0];
    }

    @Override
    public void write(ByteSink key, int groupLength, byte[] value, int start, int length)
        throws IOException {
      Entry.write(staged, key, groupLength, value, start, length);
      if (staged.length() >= BATCH_BYTES) {
        dealStaged();
      }
    }

    @Override
    public void writeTo(
        int reducer, ByteSink key, int groupLength, byte[] value, int start, int length)
        throws IOException {
      dealStaged();
      Entry.write(staged, key, groupLength, value, start, length);
      entry.at(staged.array(), 0);
      add(buckets.bucketIn(reducer, key, groupLength));
      staged.clear();
    }

    @Override
    public long flush() throws IOException {
      dealStaged();
      for (int bucket = 0; bucket < lengths.length; bucket++) {
        emit(bucket);
      }
      return sent;
    }

    /** Dealt one by one, each record would wait for the cache miss of the one before. */
    private void dealStaged() throws IOException {
      for (int at = 0; at < staged.length(); at = entry.end()) {
        entry.at(staged.array(), at);
        add(buckets.bucketOf(entry.array, entry.keyStart, entry.keyLength, entry.groupLength));
      }
      staged.clear();
    }

    private void add(int bucket) throws IOException {
      int size = entry.end() - entry.start;
      if (lengths[bucket] + size > BATCH_BYTES) {
        emit(bucket);
      }
      sent++;
      if (size > BATCH_BYTES) {
        send(bucket, entry.array, entry.start, size);
        return;
      }
      int slab = bucket / BATCHES_PER_SLAB;
      if (slabs[slab].length == 0) {
        slabs[slab] = new byte[Math.min(BATCHES_PER_SLAB, lengths.length) * BATCH_BYTES];
      }
      System.arraycopy(
          entry.array, entry.start, slabs[slab], startOf(bucket) + lengths[bucket], size);
      lengths[bucket] += size;
    }

    private void emit(int bucket) throws IOException {
      if (lengths[bucket] > 0) {
        send(bucket, slabs[bucket / BATCHES_PER_SLAB], startOf(bucket), lengths[bucket]);
        lengths[bucket] = 0;
      }
    }

    private void send(int bucket, byte[] batch, int start, int length) throws IOException {
      Words.putIntLittleEndian(number.array, 0, bucket);
      number.send(buckets.reducerOf(bucket), content.set(batch, start, length), mapper);
    }

    private static int startOf(int bucket) {
      return bucket % BATCHES_PER_SLAB * BATCH_BYTES;
    }
  }

  /** Orders batches by the number of their bucket. */
  static final class BucketComparator implements RawComparator<Bytes> {
    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return Integer.compare(
          Words.intLittleEndian(a, startA + Bytes.HEADER),
          Words.intLittleEndian(b, startB + Bytes.HEADER));
    }

    @Override
    public int compare(Bytes a, Bytes b) {
      return Integer.compare(Words.intLittleEndian(a.array, 0), Words.intLittleEndian(b.array, 0));
    }
  }
}
