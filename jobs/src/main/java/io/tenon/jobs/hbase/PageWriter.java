package io.tenon.jobs.hbase;

import io.tenon.jobs.row.ByteSink;
import java.io.IOException;
import java.util.Arrays;

/** Turns rows, in the order of their addresses, into the cells that {@link Layout} describes. */
final class PageWriter {
  /** Takes cells in the order of their row keys. The value is reused. */
  interface Sink {
    void accept(byte[] rowKey, ByteSink value) throws IOException;
  }

  private final Sink sink;
  private final ByteSink page = new ByteSink();
  private final ByteSink pending = new ByteSink();
  private final ByteSink value = new ByteSink();
  private byte[] address = Layout.startOf(0);
  private int piece;
  private long rows;

  PageWriter(Sink sink) {
    this.sink = sink;
  }

  /** Ends the current key, if there is one, and starts the next. */
  void startKey(byte[] next) throws IOException {
    if (Layout.pageOf(next, 0) == Layout.pageOf(address, 0)) {
      endKey();
    } else {
      endPage();
    }
    address = next;
  }

  boolean isAt(ByteSink other) {
    return Arrays.equals(address, 0, address.length, other.array(), 0, other.length());
  }

  void add(byte[] row, int start, int length) throws IOException {
    rows++;
    for (int done = 0; done < length; ) {
      if (pending.length() == Layout.PIECE_BYTES) {
        endPiece(0);
      }
      int part = Math.min(length - done, Layout.PIECE_BYTES - pending.length());
      pending.write(row, start + done, part);
      done += part;
    }
  }

  void endPage() throws IOException {
    endKey();
    if (page.length() > 0) {
      sink.accept(Layout.pageRow(Layout.pageOf(address, 0)), page);
      page.clear();
    }
  }

  private void endKey() throws IOException {
    if (rows > 0) {
      endPiece(rows);
    }
    rows = 0;
    piece = 0;
  }

  private void endPiece(long count) throws IOException {
    value.clear();
    value.writeLong(count);
    value.write(pending.array(), 0, pending.length());
    pending.clear();
    if (piece == 0) {
      page.writeSized(address, Layout.KEY_START, address.length - Layout.KEY_START);
      page.writeSized(value.array(), 0, value.length());
    } else {
      sink.accept(Layout.pieceRow(address, piece), value);
    }
    piece++;
  }
}
