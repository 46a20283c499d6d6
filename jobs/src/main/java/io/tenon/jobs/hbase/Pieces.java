package io.tenon.jobs.hbase;

import io.tenon.jobs.row.ByteSink;
import java.io.IOException;
import java.util.Arrays;

/** Cuts the rows of one key after another into the cells that {@link Layout} describes. */
final class Pieces {
  /** Takes cells in the order of their keys within one key's rows. The value is reused. */
  interface Sink {
    void accept(byte[] rowKey, ByteSink value) throws IOException;
  }

  private final Sink sink;
  private final ByteSink pending = new ByteSink();
  private final ByteSink value = new ByteSink();
  private byte[] key = new byte[0];
  private int piece;
  private long rows;

  Pieces(Sink sink) {
    this.sink = sink;
  }

  /** Ends the current key, if there is one, and starts the next. */
  void startKey(byte[] next) throws IOException {
    endKey();
    key = next;
  }

  boolean isAt(ByteSink other) {
    return Arrays.equals(key, 0, key.length, other.array(), 0, other.length());
  }

  void add(byte[] row, int start, int length) throws IOException {
    rows++;
    for (int done = 0; done < length; ) {
      if (pending.length() == Layout.PIECE_BYTES) {
        emit(0);
      }
      int part = Math.min(length - done, Layout.PIECE_BYTES - pending.length());
      pending.write(row, start + done, part);
      done += part;
    }
  }

  void endKey() throws IOException {
    if (rows > 0) {
      emit(rows);
    }
    rows = 0;
    piece = 0;
  }

  private void emit(long count) throws IOException {
    value.clear();
    value.writeLong(count);
    value.write(pending.array(), 0, pending.length());
    pending.clear();
    sink.accept(Layout.pieceKey(key, piece++), value);
  }
}
