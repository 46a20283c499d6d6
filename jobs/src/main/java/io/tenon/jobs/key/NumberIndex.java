package io.tenon.jobs.key;

import io.tenon.jobs.vector.LongVector;
import io.tenon.jobs.vector.Vector;

/**
 * Finds the entries of whole numbers that lie close together, as ids do, with no hashing. It has a
 * bit for each number from the least to the greatest, and the entries in the order of their bits.
 */
final class NumberIndex {
  /** What the index takes for each 64 numbers of its range. */
  private static final int BYTES_PER_WORD = Long.BYTES + Integer.BYTES;

  private final long least;
  private final long greatest;
  private final long[] bits;

  /** How many bits are set before each word. */
  private final int[] ranks;

  private int[] entries = new int[0];

  NumberIndex(long least, long greatest) {
    this.least = least;
    this.greatest = greatest;
    bits = new long[(int) ((greatest - least) >>> 6) + 1];
    ranks = new int[bits.length];
  }

  static boolean fits(long least, long greatest, int count, long bytes) {
    return ((greatest - least) >>> 6) < (bytes - (long) count * Integer.BYTES) / BYTES_PER_WORD;
  }

  /** Comes first, for every number. */
  void mark(long number) {
    bits[(int) ((number - least) >>> 6)] |= 1L << (number - least);
  }

  /** Comes after the last mark. */
  void rank() {
    int count = 0;
    for (int word = 0; word < bits.length; word++) {
      ranks[word] = count;
      count += Long.bitCount(bits[word]);
    }
    entries = new int[count];
  }

  /** Gives a marked number its entry, and returns the one that it had. */
  int put(long number, int entry) {
    int place = place(number - least);
    int earlier = entries[place];
    entries[place] = entry;
    return earlier;
  }

  void lookUp(Vector keys, int[] rows, int count, int[] first) {
    LongVector numbers = LongVector.ofWholeNumbers(keys, rows, count);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long number = numbers.values[row];
      long offset = number - least;
      boolean found =
          !numbers.nulls[row]
              && number >= least
              && number <= greatest
              && (bits[(int) (offset >>> 6)] & (1L << offset)) != 0;
      first[row] = found ? entries[place(offset)] : KeyTable.NONE;
    }
  }

  private int place(long offset) {
    int word = (int) (offset >>> 6);
    return ranks[word] + Long.bitCount(bits[word] & ((1L << offset) - 1));
  }
}
