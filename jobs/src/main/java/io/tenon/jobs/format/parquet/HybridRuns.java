package io.tenon.jobs.format.parquet;

import io.tenon.jobs.row.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;

/** Reads Parquet's small numbers: runs of one value, and runs of values packed into bits. */
final class HybridRuns {
  private final byte[] bytes;
  private final int end;
  private final int width;

  /** Where the next run starts. */
  private long next;

  private long left;
  private boolean packed;
  private int repeated;
  private long bit;

  HybridRuns(ByteBuffer runs, int width) {
    if (width < 0 || width > Integer.SIZE) {
      throw new ParquetDecodingException("a page claims numbers of " + width + " bits");
    }
    bytes = runs.array();
    next = (long) runs.arrayOffset() + runs.position();
    end = runs.arrayOffset() + runs.limit();
    this.width = width;
  }

  /** Passes over the next {@code count} numbers if they lie in one run of {@code value}. */
  boolean skipRunOf(int value, int count) {
    startRun();
    boolean same = !packed && repeated == value && left >= count;
    left -= same ? count : 0;
    return same;
  }

  void read(int[] out, int count) {
    for (int done = 0; done < count; ) {
      startRun();
      int taken = (int) Math.min(left, count - done);
      if (packed) {
        unpack(out, done, done + taken);
      } else {
        Arrays.fill(out, done, done + taken, repeated);
      }
      left -= taken;
      done += taken;
    }
  }

  private void unpack(int[] out, int from, int to) {
    long at = bit;
    bit += (long) (to - from) * width;
    // Writers may leave out the padding of the last run, so only what is read must be there.
    if (bit > (long) end * Byte.SIZE) {
      throw cutShort();
    }
    long mask = (1L << width) - 1;
    boolean wholeWords = bit / Byte.SIZE + Long.BYTES <= bytes.length;
    for (int i = from; i < to; i++, at += width) {
      int first = (int) (at >>> 3);
      long word =
          wholeWords
              ? Words.longLittleEndian(bytes, first)
              : Long.reverseBytes(Words.prefix(bytes, first, bytes.length - first));
      out[i] = (int) ((word >>> (at & 7)) & mask);
    }
  }

  private void startRun() {
    while (left == 0) {
      long header = 0;
      int part = 0x80;
      for (int shift = 0; part >= 0x80 && shift < Integer.SIZE; shift += 7) {
        part = nextByte();
        header |= (long) (part & 0x7F) << shift;
      }
      packed = (header & 1) != 0;
      left = (header >>> 1) * (packed ? Byte.SIZE : 1);
      if (packed) {
        bit = next * Byte.SIZE;
        next += (header >>> 1) * width;
      } else {
        repeated = 0;
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
          repeated |= nextByte() << shift;
        }
      }
    }
  }

  private int nextByte() {
    if (next >= end) {
      throw cutShort();
    }
    return bytes[(int) next++] & 0xFF;
  }

  static ParquetDecodingException cutShort() {
    return new ParquetDecodingException("a page ends before its last value");
  }
}
