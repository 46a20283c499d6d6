package io.tenon.bench.data;

/** SplitMix64's finalizer: random numbers and hashes that depend on nothing but their input. */
public final class Mixer {
  private static final long SEED = 20130101;

  private Mixer() {}

  public static long mix(long value) {
    long bits = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  /** The random number of a row in the stream of that name. It is never negative. */
  static long random(String stream, long row) {
    return mix(SEED + ((long) stream.hashCode() << 32) + row * 0x9e3779b97f4a7c15L) >>> 1;
  }

  /** Takes each of 0 to {@code size - 1} to another of them, no two to the same. */
  static long shuffled(long row, long size) {
    int bits = 64 - Long.numberOfLeadingZeros(size);
    long mask = (1L << bits) - 1;
    long value = row;
    do {
      for (int round = 0; round < 3; round++) {
        value = (value * 0x9e3779b97f4a7c15L + SEED) & mask;
        value ^= value >>> (bits / 2 + 1);
      }
    } while (value >= size);
    return value;
  }
}
