package io.tenon.jobs.hbase;

/** The right rows of one key, one after another. */
final class Matches {
  static final Matches NONE = new Matches(new byte[0], 0);

  private static final int OVERHEAD_BYTES = 40;

  final byte[] bytes;

  /** How many rows there are. With 0 and some bytes, these are only the start of the rows. */
  final int count;

  Matches(byte[] bytes, int count) {
    this.bytes = bytes;
    this.count = count;
  }

  boolean isPartial() {
    return count == 0 && bytes.length > 0;
  }

  /** The memory that this takes. */
  long weight() {
    return OVERHEAD_BYTES + (long) bytes.length;
  }
}
