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

/** Reads the pieces that a load stored. */
final class LoadFinder implements Finder {
  private static final int PIECES_PER_CALL = 64;

  private final KeyEncoder encoder;
  private final Version version;

  LoadFinder(KeyEncoder encoder, Version version) {
    this.encoder = encoder;
    this.version = version;
  }

  @Override
  public boolean key(Row left, ByteSink out) {
    return Layout.rowKey(encoder, left, out);
  }

  @Override
  public int answerBytes() {
    return (int) Math.min(version.largestKeyBytes(), Layout.PIECE_BYTES);
  }

  @Override
  public List<Matches> find(Table table, List<byte[]> keys) throws IOException {
    List<Matches> found = new ArrayList<>(keys.size());
    for (Result result : table.get(keys.stream().map(Get::new).toList())) {
      found.add(result.isEmpty() ? Matches.NONE : piece(result));
    }
    return found;
  }

  @Override
  public Matches complete(Table table, byte[] key, Matches start) throws IOException {
    List<byte[]> pieces = new ArrayList<>(List.of(start.bytes));
    Scan rest =
        new Scan()
            .withStartRow(Layout.pieceKey(key, 1))
            .withStopRow(Layout.pieceKey(key, Integer.MAX_VALUE))
            .setCaching(PIECES_PER_CALL);
    try (ResultScanner scanner = table.getScanner(rest)) {
      for (Result next = scanner.next();
          next != null && Arrays.equals(next.getRow(), Layout.pieceKey(key, pieces.size()));
          next = scanner.next()) {
        Matches piece = piece(next);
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

  private RunFailedException lostRows() {
    return new RunFailedException(
        "The HBase table "
            + version.table()
            + " has lost rows. Run its hbase-load again with --force.");
  }

  private static Matches piece(Result result) {
    Cell cell = result.rawCells()[0];
    ByteCursor in = new ByteCursor().at(cell.getValueArray(), cell.getValueOffset());
    int count = in.readInt();
    return new Matches(
        in.readBytes(cell.getValueOffset() + cell.getValueLength() - in.position()), count);
  }
}
