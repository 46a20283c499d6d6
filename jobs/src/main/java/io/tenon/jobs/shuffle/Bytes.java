package io.tenon.jobs.shuffle;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** A map output key or value: a length and that many bytes. Writing it copies nothing first. */
public final class Bytes implements Writable {
  /** Where the content starts in the serialized form. */
  static final int HEADER = Integer.BYTES;

  byte[] array = new byte[0];
  int length;
  private int start;
  private int reducer;

  Bytes set(byte[] content, int count) {
    return set(content, 0, count);
  }

  /** Only for sending: what is read always starts its array. */
  Bytes set(byte[] content, int from, int count) {
    array = content;
    start = from;
    length = count;
    return this;
  }

  /** Emits this key, with {@code value}, to one reducer. */
  void send(int target, Bytes value, TaskInputOutputContext<?, ?, Bytes, Bytes> mapper)
      throws IOException {
    reducer = target;
    try {
      mapper.write(this, value);
    } catch (InterruptedException e) {
      throw stopped(e);
    }
  }

  static IOException stopped(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IOException("The task was stopped", cause);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(length);
    out.write(array, start, length);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    length = in.readInt();
    if (array.length < length) {
      array = new byte[length + length / 4];
    }
    in.readFully(array, 0, length);
  }

  /** Partitions on the group: the sender has already worked out its reducer. */
  public static final class GroupPartitioner extends Partitioner<Bytes, Bytes> {
    @Override
    public int getPartition(Bytes key, Bytes value, int reducers) {
      return key.reducer;
    }
  }
}
