package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the records of one array by key, most significant byte first. Eight bytes of each key are
 * kept beside its position, so most steps never touch the records themselves.
 */
final class RadixSort {
  private static final int SMALL_RANGE = 24;
  private static final int READ_AHEAD = 64;
  private static final int MAX_LEVELS = 48;
  private static final int BYTES_PER_RECORD = 2 * (Long.BYTES + Integer.BYTES);

  private final EntryOrder order;
  private final Entry entry = new Entry();
  private final int[][] ends = new int[MAX_LEVELS][256];
  private byte[] records = new byte[0];
  private long[] words = new long[256];
  private int[] positions = new int[256];
  private long[] spareWords = new long[0];
  private int[] sparePositions = new int[0];
  private int size;
  private int longestKey;
  // Whether, in the range being sorted, records with equal words need no further comparing.
  private boolean wordsSuffice;

  @SuppressWarnings("UnusedVariable") // Storing what was read ahead keeps it from being dropped.
  private int warmed;

  RadixSort(EntryOrder order) {
    this.order = order;
  }

  long bytes() {
    return (long) size * BYTES_PER_RECORD;
  }

  /** Indexes the records in {@code array[from..to)}. */
  void add(byte[] array, int from, int to) {
    for (int at = from; at < to; at = entry.end()) {
      if (size == words.length) {
        words = Arrays.copyOf(words, 2 * size);
        positions = Arrays.copyOf(positions, 2 * size);
      }
      entry.at(array, at);
      words[size] = Words.prefix(array, entry.keyStart, entry.keyLength);
      positions[size++] = at;
      longestKey = Math.max(longestKey, entry.keyLength);
    }
  }

  /** The indexed records of {@code array} in order. The index is empty afterwards. */
  EntryStream drain(byte[] array) {
    records = array;
    if (spareWords.length < size) {
      spareWords = new long[words.length];
      sparePositions = new int[words.length];
    }
    int count = size;
    size = 0;
    sort(0, count, 0, 0);
    longestKey = 0;
    return new EntryStream() {
      private int next;

      @Override
      public @Nullable Entry next() {
        if (next % READ_AHEAD == 0) {
          warm(next, Math.min(count, next + READ_AHEAD));
        }
        return next < count ? entry.at(array, positions[next++]) : null;
      }
    };
  }

  /** Sorted order jumps about the array. Fetched together, records' cache misses overlap. */
  private void warm(int from, int to) {
    int read = 0;
    for (int i = from; i < to; i++) {
      read += records[positions[i]] + records[Math.min(positions[i] + 63, records.length - 1)];
    }
    warmed = read;
  }

  /** Sorts a range whose keys agree before byte {@code depth}, where its words start. */
  private void sort(int from, int to, int depth, int level) {
    wordsSuffice = longestKey <= depth + Long.BYTES && !order.breaksTies();
    if (to - from <= SMALL_RANGE || level == MAX_LEVELS) {
      mergeSort(from, to);
      return;
    }
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= words[i] ^ words[from];
    }
    if (differing == 0 && wordsSuffice) {
      return;
    }
    if (differing == 0) {
      boolean keysGoOn = loadWords(from, to, depth + Long.BYTES);
      sort(from, to, depth + Long.BYTES, keysGoOn ? level + 1 : MAX_LEVELS);
      return;
    }
    // The digit is the first eight bits in which the keys differ, not a byte as it lies.
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
    int[] end = distribute(from, to, shift, ends[level]);
    for (int digit = 0, start = from; digit < end.length; start = end[digit++]) {
      if (end[digit] - start > 1) {
        sort(start, end[digit], depth, level + 1);
      }
    }
  }

  private boolean loadWords(int from, int to, int depth) {
    boolean keysGoOn = false;
    for (int i = from; i < to; i++) {
      entry.at(records, positions[i]);
      words[i] = Words.prefix(records, entry.keyStart + depth, entry.keyLength - depth);
      keysGoOn |= entry.keyLength > depth;
    }
    return keysGoOn;
  }

  /** A counting sort on one digit. Afterwards {@code end} has where each digit's records end. */
  private int[] distribute(int from, int to, int shift, int[] end) {
    Arrays.fill(end, 0);
    for (int i = from; i < to; i++) {
      end[(int) (words[i] >>> shift) & 0xFF]++;
    }
    for (int digit = 0, start = from; digit < end.length; digit++) {
      int count = end[digit];
      end[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int target = end[(int) (words[i] >>> shift) & 0xFF]++;
      spareWords[target] = words[i];
      sparePositions[target] = positions[i];
    }
    takeBack(from, to);
    return end;
  }

  private void mergeSort(int from, int to) {
    if (to - from <= SMALL_RANGE) {
      insertionSort(from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    if (!precedes(words[middle], positions[middle], middle - 1)) {
      return;
    }
    for (int target = from, left = from, right = middle; target < to; target++) {
      boolean takeRight =
          left == middle || (right < to && precedes(words[right], positions[right], left));
      int source = takeRight ? right++ : left++;
      spareWords[target] = words[source];
      sparePositions[target] = positions[source];
    }
    takeBack(from, to);
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int position = positions[i];
      int hole = i;
      for (; hole > from && precedes(word, position, hole - 1); hole--) {
        words[hole] = words[hole - 1];
        positions[hole] = positions[hole - 1];
      }
      words[hole] = word;
      positions[hole] = position;
    }
  }

  private boolean precedes(long word, int position, int other) {
    return word != words[other]
        ? Long.compareUnsigned(word, words[other]) < 0
        : !wordsSuffice && order.compare(records, position, records, positions[other]) < 0;
  }

  private void takeBack(int from, int to) {
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(sparePositions, from, positions, from, to - from);
  }
}
