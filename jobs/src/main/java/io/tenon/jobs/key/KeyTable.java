package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import java.util.Arrays;

/**
 * Numbers distinct keys 0, 1, 2... in order of arrival. Keys lie in one array and slots in another,
 * so a table of millions is two objects. Once filled, any number of threads may look keys up.
 */
public final class KeyTable {
  private static final long HASH_BITS = 0xFFFFFFFF00000000L;

  private final ByteSink keys = new ByteSink();
  private int[] ends = new int[17];
  // A slot holds half a hash, which settles most probes, and the key's number plus one.
  private long[] slots = new long[32];
  private int size;

  public int size() {
    return size;
  }

  /** The memory in use. */
  public long bytes() {
    return keys.array().length
        + (long) ends.length * Integer.BYTES
        + (long) slots.length * Long.BYTES;
  }

  /** The number of a key, or -1. */
  public int find(byte[] key, int start, int length) {
    return (int) slots[probe(KeyHash.of(key, start, length), key, start, length)] - 1;
  }

  /** The number of a key, which is added if it is new. */
  public int add(byte[] key, int start, int length) {
    long hash = KeyHash.of(key, start, length);
    int slot = probe(hash, key, start, length);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    keys.write(key, start, length);
    slots[slot] = (hash & HASH_BITS) | ++size;
    ends[size] = keys.length();
    if (2 * size == slots.length) {
      grow();
    }
    return size - 1;
  }

  /** Holds every key: number {@code n} lies from {@code start(n)} to {@code start(n + 1)}. */
  public byte[] array() {
    return keys.array();
  }

  public int start(int number) {
    return ends[number];
  }

  private int probe(long hash, byte[] key, int start, int length) {
    int mask = slots.length - 1;
    for (int slot = (int) (hash >>> 32) & mask; ; slot = (slot + 1) & mask) {
      long entry = slots[slot];
      if (entry == 0
          || (((entry ^ hash) & HASH_BITS) == 0
              && Arrays.equals(
                  keys.array(),
                  ends[(int) entry - 1],
                  ends[(int) entry],
                  key,
                  start,
                  start + length))) {
        return slot;
      }
    }
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    ends = Arrays.copyOf(ends, old.length + 1);
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
