package io.tenon.jobs.hbase;

import io.tenon.jobs.row.ByteCursor;
import java.util.Arrays;

/** Finds keys in one page after another. A page holds keys in order, each with its first piece. */
final class PageReader {
  private final ByteCursor in = new ByteCursor();
  private byte[] bytes = new byte[0];
  private int[] entries = new int[64];
  private int count;

  void open(byte[] source, int start, int length) {
    bytes = source;
    count = 0;
    for (in.at(source, start); in.position() < start + length; count++) {
      if (count == entries.length) {
        entries = Arrays.copyOf(entries, 2 * count);
      }
      entries[count] = in.position();
      in.skip(in.readInt());
      in.skip(in.readInt());
    }
  }

  Matches find(byte[] address) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int keyLength = in.at(bytes, entries[middle]).readInt();
      int keyEnd = in.position() + keyLength;
      int order =
          Arrays.compareUnsigned(
              address, Layout.KEY_START, address.length, bytes, in.position(), keyEnd);
      if (order == 0) {
        int length = in.at(bytes, keyEnd).readInt();
        return piece(in, length);
      } else if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return Matches.NONE;
  }

  static Matches piece(ByteCursor in, int length) {
    int end = in.position() + length;
    int rows = in.readInt();
    return new Matches(in.readBytes(end - in.position()), rows);
  }
}
