package io.tenon.jobs.engine;

import io.tenon.jobs.table.FileRange;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** The ranges that one map task reads, all of one source. */
final class StageSplit extends InputSplit implements Writable, Serializable {
  private static final int PROGRESS_STEPS = 200;

  private int source;
  private List<FileRange> ranges;
  private final String[] hosts;
  private transient long read;
  private transient long nextStep;

  /** For Hadoop, which then calls {@link #readFields}. */
  StageSplit() {
    this(0, List.of(), new String[0]);
  }

  StageSplit(int source, List<FileRange> ranges, String[] hosts) {
    this.source = source;
    this.ranges = List.copyOf(ranges);
    this.hosts = hosts;
  }

  int source() {
    return source;
  }

  List<FileRange> ranges() {
    return ranges;
  }

  long bytes() {
    return ranges.stream().mapToLong(FileRange::length).sum();
  }

  /** Counts bytes that the task has read, and says whether its progress has visibly grown. */
  boolean advance(long bytes) {
    read += bytes;
    if (read < nextStep) {
      return false;
    }
    nextStep = read + bytes() / PROGRESS_STEPS;
    return true;
  }

  float progress() {
    return Math.min(1, read / (float) Math.max(1, bytes()));
  }

  /** Hadoop numbers tasks by falling length. Equal lengths keep them, and so the rows, in order. */
  @Override
  public long getLength() {
    return 1;
  }

  @Override
  public String[] getLocations() {
    return hosts;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    byte[] packed = Wire.pack(this);
    out.writeInt(packed.length);
    out.write(packed);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    byte[] packed = new byte[in.readInt()];
    in.readFully(packed);
    StageSplit read = Wire.unpack(new ByteArrayInputStream(packed), StageSplit.class);
    source = read.source;
    ranges = read.ranges;
  }
}
