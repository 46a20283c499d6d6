package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The hash table of encoded keys. Entries lie in one array and slots in another, so a table of
 * millions is two objects, and a lookup touches two places in memory. Once filled, any number of
 * threads may look keys up.
 *
 * <p>An entry has four bytes that link to the next entry of the same key, the key's length, the
 * key, the value's length and the value. A table either {@link #add numbers keys} as they come,
 * with the number as the value, or {@link #over indexes} entries that were written beforehand.
 */
public final class KeyTable {
  /** Stands for no entry. The first real one lies after the header. */
  public static final int NONE = 0;

  /** The size of the count with which a file of entries starts. */
  public static final int HEADER = Integer.BYTES;

  /** The most that the slots add for each entry. */
  public static final int SLOT_BYTES_PER_ENTRY = 4 * Long.BYTES;

  /** Takes one key, which is valid only during the call. */
  public interface KeyConsumer {
    void accept(byte[] bytes, int start, int length) throws IOException;
  }

  private static final long HASH_BITS = 0xFFFFFFFF00000000L;
  private static final int LINK = Integer.BYTES;
  private static final int CACHE_LINE = 64;

  /** So many lookups' memory is fetched together, which still fits the nearest cache. */
  private static final int LOOKUPS_AT_ONCE = 128;

  private final ByteSink added = new ByteSink();
  private final byte[] number = new byte[Integer.BYTES];
  private byte[] entries;
  // A slot holds half a hash, which settles most probes, and where the key's first entry starts.
  private long[] slots;
  private int size;
  private @Nullable NumberIndex byNumber;

  public KeyTable() {
    added.extend(HEADER);
    entries = added.array();
    slots = new long[32];
  }

  private KeyTable(byte[] file) {
    entries = file;
    size = count(file);
    slots = new long[0];
  }

  /** Indexes a count and so many entries, in place, and gives each one's hash to {@code hashes}. */
  public static KeyTable over(byte[] file, LongConsumer hashes) {
    KeyTable table = new KeyTable(file);
    table.slots = new long[Integer.highestOneBit(Math.max(1, table.size)) * 4];
    for (int i = 0, entry = HEADER; i < table.size; i++, entry = table.end(entry)) {
      int start = table.afterLength(entry + LINK);
      int length = table.lengthAt(entry + LINK);
      long hash = KeyHash.of(file, start, length);
      hashes.accept(hash);
      int slot = table.probe(hash, file, start, length);
      Words.putIntLittleEndian(file, entry, (int) table.slots[slot]);
      table.slots[slot] = (hash & HASH_BITS) | entry;
    }
    return table;
  }

  /**
   * As {@link #over}, for lookups by one column of whole numbers. Keys that lie close together get
   * a faster index, which may take {@code spareBytes} more than the slots would.
   */
  public static KeyTable overNumbers(byte[] file, long spareBytes) {
    KeyTable table = new KeyTable(file);
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0, entry = HEADER; i < table.size; i++, entry = table.end(entry)) {
      long number = table.numberOf(entry);
      least = Math.min(least, number);
      greatest = Math.max(greatest, number);
    }
    long bytes = (long) table.size * SLOT_BYTES_PER_ENTRY + spareBytes;
    if (table.size == 0
        || least == NumberKeys.NOT_WHOLE
        || !NumberIndex.fits(least, greatest, table.size, bytes)) {
      return over(file, hash -> {});
    }
    NumberIndex index = new NumberIndex(least, greatest);
    for (int i = 0, entry = HEADER; i < table.size; i++, entry = table.end(entry)) {
      index.mark(table.numberOf(entry));
    }
    index.rank();
    for (int i = 0, entry = HEADER; i < table.size; i++, entry = table.end(entry)) {
      Words.putIntLittleEndian(file, entry, index.put(table.numberOf(entry), entry));
    }
    table.byNumber = index;
    return table;
  }

  public static int count(byte[] file) {
    return Words.intLittleEndian(file, 0);
  }

  /** Writes an entry, for {@link #over}. */
  public static void appendEntry(
      ByteSink out, byte[] key, int start, int length, byte[] value, int valueLength) {
    int link = out.extend(LINK);
    Words.putIntLittleEndian(out.array(), link, NONE);
    out.writeSized(key, start, length);
    out.writeSized(value, 0, valueLength);
  }

  public int size() {
    return size;
  }

  /** The memory in use. */
  public long bytes() {
    return entries.length + (long) slots.length * Long.BYTES;
  }

  /** The number of a key that was added, or -1. */
  public int find(byte[] key, int start, int length) {
    int entry = (int) slots[probe(KeyHash.of(key, start, length), key, start, length)];
    return entry == NONE ? -1 : Words.intLittleEndian(entries, valueStart(entry));
  }

  /** The number of a key, counted from 0 in order of arrival. It is added if it is new. */
  public int add(byte[] key, int start, int length) {
    long hash = KeyHash.of(key, start, length);
    int slot = probe(hash, key, start, length);
    if (slots[slot] != 0) {
      return Words.intLittleEndian(entries, valueStart((int) slots[slot]));
    }
    slots[slot] = (hash & HASH_BITS) | added.length();
    Words.putIntLittleEndian(number, 0, size++);
    appendEntry(added, key, start, length, number, number.length);
    entries = added.array();
    if (2 * size == slots.length) {
      grow();
    }
    return size - 1;
  }

  /** Gives the keys in the order of their numbers. */
  public void forEachKey(KeyConsumer consumer) throws IOException {
    for (int i = 0, entry = HEADER; i < size; i++, entry = end(entry)) {
      consumer.accept(entries, afterLength(entry + LINK), lengthAt(entry + LINK));
    }
  }

  /**
   * Sets {@code first[row]} to the first entry of each selected row's key, or to {@link #NONE}.
   *
   * @param scratch has room for a batch's rows
   */
  public void lookUp(BatchKeys keys, Batch batch, int[] scratch, int[] first) {
    if (byNumber != null) {
      byNumber.lookUp(batch.column(keys.wholeColumn), batch.rows(), batch.count(), first);
      return;
    }
    int withKey = keys.encode(batch, scratch);
    if (withKey < batch.count()) {
      Arrays.fill(first, NONE);
    }
    lookUp(keys, scratch, withKey, first);
  }

  /**
   * The same for keys that have been encoded. A lookup in a large table is two cache misses, so the
   * memory of many is read first: those loads do not depend on each other, and the processor waits
   * for them all at once.
   */
  public void lookUp(BatchKeys keys, int[] rows, int count, int[] first) {
    int mask = slots.length - 1;
    long[] hashes = keys.hashes;
    for (int from = 0; from < count; from += LOOKUPS_AT_ONCE) {
      int to = Math.min(count, from + LOOKUPS_AT_ONCE);
      for (int i = from; i < to; i++) {
        long hash = hashes[rows[i]];
        long held = slots[(int) (hash >>> 32) & mask];
        // Without a branch, since one that is mispredicted would undo the loads behind it.
        first[rows[i]] = (int) (held & ((((held ^ hash) >>> 32) - 1) >> 63));
      }
      for (int i = from; i < to; i++) {
        // An entry may span two cache lines. Storing what was read keeps it from being dropped.
        int entry = first[rows[i]];
        first[rows[i]] =
            entries[entry] + entries[Math.min(entry + CACHE_LINE - 1, entries.length - 1)];
      }
      for (int i = from; i < to; i++) {
        int row = rows[i];
        first[row] =
            (int) slots[probe(hashes[row], keys.array(), keys.start(row), keys.length(row))];
      }
    }
  }

  /** The next entry of the same key, or {@link #NONE}. */
  public int next(int entry) {
    return Words.intLittleEndian(entries, entry);
  }

  /** Holds every entry's value. */
  public byte[] array() {
    return entries;
  }

  public int valueStart(int entry) {
    return afterLength(afterKey(entry));
  }

  public int valueLength(int entry) {
    return lengthAt(afterKey(entry));
  }

  private int probe(long hash, byte[] key, int start, int length) {
    int mask = slots.length - 1;
    for (int slot = (int) (hash >>> 32) & mask; ; slot = (slot + 1) & mask) {
      long held = slots[slot];
      if (held == 0
          || (((held ^ hash) & HASH_BITS) == 0 && hasKey((int) held, key, start, length))) {
        return slot;
      }
    }
  }

  private boolean hasKey(int entry, byte[] key, int start, int length) {
    return lengthAt(entry + LINK) == length
        && Words.equal(entries, afterLength(entry + LINK), key, start, length);
  }

  private long numberOf(int entry) {
    return NumberKeys.readWhole(entries, afterLength(entry + LINK), lengthAt(entry + LINK));
  }

  private int afterKey(int entry) {
    return afterLength(entry + LINK) + lengthAt(entry + LINK);
  }

  private int end(int entry) {
    return valueStart(entry) + valueLength(entry);
  }

  /** Reads an Avro length with no cursor, which threads could not share. */
  private int lengthAt(int start) {
    int at = start;
    int next = entries[at];
    int zigzag = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = entries[++at];
      zigzag |= (next & 0x7F) << shift;
    }
    return zigzag >>> 1;
  }

  private int afterLength(int start) {
    int at = start;
    while (entries[at] < 0) {
      at++;
    }
    return at + 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long held : old) {
      if (held != 0) {
        int slot = (int) (held >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = held;
      }
    }
  }
}
