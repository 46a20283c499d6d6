package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;

/** A 64-bit hash of key bytes that is the same in every JVM. */
public final class KeyHash {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private KeyHash() {}

  public static long of(ByteSink key) {
    return of(key.array(), 0, key.length());
  }

  public static long of(byte[] bytes, int start, int length) {
    long hash = length;
    for (int done = 0; done < length; done += Long.BYTES) {
      hash = (hash ^ Words.prefix(bytes, start + done, length - done)) * ODD;
      hash ^= hash >>> 32;
      hash *= ODD;
      hash ^= hash >>> 29;
    }
    hash *= ODD;
    return hash ^ (hash >>> 32);
  }

  /** Spreads hashes evenly over {@code 0} to {@code count - 1}, by their upper half. */
  public static int slot(long hash, int count) {
    return (int) (((hash >>> 32) * count) >>> 32);
  }
}
