package io.tenon.jobs.key;

import io.tenon.jobs.vector.LongVector;
import io.tenon.jobs.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The whole numbers that one side of a join has in a key column: their range, and a bit for each,
 * chosen by its lowest digits. So it is exact for a range of no more numbers than it has bits, and
 * otherwise lets some others through. Once filled, threads may share it.
 */
public final class RuntimeFilter {
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private long[] bits;

  /** An empty one, of at most about so many bytes. */
  public RuntimeFilter(int bytes) {
    bits = new long[Integer.highestOneBit(Math.max(1, bytes / Long.BYTES))];
  }

  public static RuntimeFilter from(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    RuntimeFilter filter = new RuntimeFilter(bytes.length - 2 * Long.BYTES);
    filter.least = in.getLong();
    filter.greatest = in.getLong();
    in.asLongBuffer().get(filter.bits);
    return filter;
  }

  public void add(Vector keys, int[] rows, int count) {
    LongVector numbers = LongVector.ofWholeNumbers(keys, rows, count);
    for (int i = 0; i < count; i++) {
      if (!numbers.nulls[rows[i]]) {
        long number = numbers.values[rows[i]];
        least = Math.min(least, number);
        greatest = Math.max(greatest, number);
        bits[(int) (number >> 6) & (bits.length - 1)] |= 1L << number;
      }
    }
  }

  /** Gives up the bits that its range does not need. */
  public void shrink() {
    long needed = greatest < least ? 1 : (greatest >> 6) - (least >> 6) + 1;
    int words = bits.length;
    for (; words / 2 >= needed; words /= 2) {
      for (int word = 0; word < words / 2; word++) {
        bits[word] |= bits[word + words / 2];
      }
    }
    bits = Arrays.copyOf(bits, words);
  }

  public byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate((2 + bits.length) * Long.BYTES);
    out.putLong(least).putLong(greatest).asLongBuffer().put(bits);
    return out.array();
  }

  /** Lists in {@code kept} the rows whose key may be here, and returns how many. */
  public int retain(Vector keys, int[] rows, int count, int[] kept) {
    LongVector numbers = LongVector.ofWholeNumbers(keys, rows, count);
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long number = numbers.values[row];
      kept[found] = row;
      if (!numbers.nulls[row] && number >= least && number <= greatest) {
        found += (int) (bits[(int) (number >> 6) & (bits.length - 1)] >>> number) & 1;
      }
    }
    return found;
  }
}
