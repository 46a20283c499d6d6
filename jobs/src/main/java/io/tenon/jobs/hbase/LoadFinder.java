package io.tenon.jobs.hbase;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/** Reads the pages and pieces that a load stored. Its keys are {@link Layout}'s addresses. */
final class LoadFinder implements Finder {
  private static final int PIECES_PER_CALL = 64;
  private static final int PAGES_PER_CALL = 500;

  private final KeyEncoder encoder;
  private final Version version;

  LoadFinder(KeyEncoder encoder, Version version) {
    this.encoder = encoder;
    this.version = version;
  }

  @Override
  public boolean key(Row left, ByteSink out) {
    return version.layout().address(encoder, left, out);
  }

  @Override
  public int answerBytes() {
    return (int) Math.min(version.largestKeyBytes(), Layout.PIECE_BYTES);
  }

  /** The more keys a batch has, the more of them share a page. */
  @Override
  public int keysPerBatch() {
    return Integer.MAX_VALUE;
  }

  @Override
  public List<List<Lookup>> requests(List<Lookup> batch) {
    // A page and a place in one long sort several times faster than objects with a comparator.
    long[] order = new long[batch.size()];
    Arrays.setAll(order, i -> ((long) pageOf(batch.get(i)) << 32) | i);
    Arrays.sort(order);
    List<List<Lookup>> requests = new ArrayList<>();
    int pages = 0;
    for (int i = 0; i < order.length; i++) {
      if (i == 0 || order[i] >>> 32 != order[i - 1] >>> 32) {
        if (pages % PAGES_PER_CALL == 0) {
          requests.add(new ArrayList<>());
        }
        pages++;
      }
      requests.get(requests.size() - 1).add(batch.get((int) order[i]));
    }
    return requests;
  }

  @Override
  public List<Matches> find(Table table, List<byte[]> keys) throws IOException {
    int[] pages = keys.stream().mapToInt(key -> Layout.pageOf(key, 0)).toArray();
    List<Get> gets = new ArrayList<>();
    for (int i = 0; i < pages.length; i++) {
      if (i == 0 || pages[i] != pages[i - 1]) {
        gets.add(new Get(Layout.pageRow(pages[i])));
      }
    }
    List<Matches> found = new ArrayList<>(keys.size());
    PageReader page = new PageReader();
    int next = 0;
    for (Result result : table.get(gets)) {
      if (!result.isEmpty()) {
        Cell cell = result.rawCells()[0];
        page.open(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
      }
      for (int number = pages[next]; next < pages.length && pages[next] == number; next++) {
        found.add(result.isEmpty() ? Matches.NONE : page.find(keys.get(next)));
      }
    }
    return found;
  }

  @Override
  public Matches complete(Table table, byte[] key, Matches start) throws IOException {
    List<byte[]> pieces = new ArrayList<>(List.of(start.bytes));
    Scan rest =
        new Scan()
            .withStartRow(Layout.pieceRow(key, 1))
            .withStopRow(Layout.pieceRow(key, Integer.MAX_VALUE))
            .setCaching(PIECES_PER_CALL);
    try (ResultScanner scanner = table.getScanner(rest)) {
      for (Result next = scanner.next();
          next != null && Arrays.equals(next.getRow(), Layout.pieceRow(key, pieces.size()));
          next = scanner.next()) {
        byte[] value = next.value();
        Matches piece = PageReader.piece(new ByteCursor().at(value, 0), value.length);
        pieces.add(piece.bytes);
        if (!piece.isPartial()) {
          ByteBuffer whole = ByteBuffer.allocate(pieces.stream().mapToInt(one -> one.length).sum());
          pieces.forEach(whole::put);
          return new Matches(whole.array(), piece.count);
        }
      }
    }
    throw lostRows();
  }

  /** A table that is truncated under a join would give nothing but misses from then on. */
  @Override
  public void confirm(Table table) throws IOException {
    if (!Version.isSealed(table)) {
      throw lostRows();
    }
  }

  private static int pageOf(Lookup lookup) {
    return Layout.pageOf(lookup.key, 0);
  }

  private RunFailedException lostRows() {
    return new RunFailedException(
        "The HBase table "
            + version.table()
            + " has lost rows. Run its hbase-load again with --force.");
  }
}
