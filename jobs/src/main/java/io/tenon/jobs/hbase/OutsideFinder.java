package io.tenon.jobs.hbase;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Reads rows of someone else's table. Its keys are the key columns in Avro's encoding, which are
 * also the start of the row that a match gives.
 */
final class OutsideFinder implements Finder {
  private static final int GUESSED_CELL_BYTES = 256;
  private static final int SHOWN_BYTES = 40;
  private static final int NULL_BRANCH = 0;
  private static final int VALUE_BRANCH = 1;

  /** HBase warns of calls with more than 5,000 gets. */
  private static final int KEYS_PER_BATCH = 4000;

  private final Declaration declared;
  private final List<KeyColumn> leftKey;
  private final List<CellCodec> parts;
  private final List<CellCodec> cells;
  private final OutsideKeys rowKeys;
  private final byte[][] families;
  private final byte[][] qualifiers;
  private volatile int answerBytes;

  /** Takes the left columns in the order of the row key. */
  OutsideFinder(Declaration declared, List<KeyColumn> leftKey) {
    this.declared = declared;
    this.leftKey = leftKey;
    List<Declaration.Column> columns = declared.columns();
    parts = declared.key().stream().map(part -> new CellCodec(part.type())).toList();
    cells = columns.stream().map(column -> new CellCodec(column.type())).toList();
    rowKeys = new OutsideKeys(declared);
    families = columns.stream().map(one -> Bytes.toBytes(one.family())).toArray(byte[][]::new);
    qualifiers = columns.stream().map(one -> Bytes.toBytes(one.qualifier())).toArray(byte[][]::new);
    answerBytes = GUESSED_CELL_BYTES * columns.size();
  }

  @Override
  public boolean key(Row left, ByteSink out) {
    out.clear();
    for (int i = 0; i < parts.size(); i++) {
      Object value = left.value(leftKey.get(i).position());
      if (value == null || !parts.get(i).admit(value, out)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int answerBytes() {
    return answerBytes;
  }

  @Override
  public int keysPerBatch() {
    return KEYS_PER_BATCH;
  }

  @Override
  public List<Matches> find(Table table, List<byte[]> keys) throws IOException {
    List<Matches> found = new ArrayList<>(Collections.nCopies(keys.size(), Matches.NONE));
    Map<Integer, byte[]> open = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      int place = i;
      rowKeys.rowKey(keys.get(i)).ifPresent(rowKey -> open.put(place, rowKey));
    }
    if (!cells.isEmpty() && !open.isEmpty()) {
      Result[] results = table.get(open.values().stream().map(this::get).toList());
      int next = 0;
      for (int place : List.copyOf(open.keySet())) {
        Result result = results[next++];
        if (!result.isEmpty()) {
          found.set(place, row(table, keys.get(place), result));
          open.remove(place);
        }
      }
    }
    // A row that has none of the declared cells is still a row.
    if (!open.isEmpty()) {
      boolean[] exists = table.exists(open.values().stream().map(Get::new).toList());
      int next = 0;
      for (int place : open.keySet()) {
        if (exists[next++]) {
          found.set(place, row(table, keys.get(place), Result.EMPTY_RESULT));
        }
      }
    }
    long bytes = found.stream().mapToLong(matches -> matches.bytes.length).sum();
    answerBytes = (int) Math.max(GUESSED_CELL_BYTES * (long) cells.size(), bytes / keys.size());
    return found;
  }

  /** Asks for the declared cells of one row. */
  Get get(byte[] rowKey) {
    Get get = new Get(rowKey);
    for (int i = 0; i < families.length; i++) {
      get.addColumn(families[i], qualifiers[i]);
    }
    return get;
  }

  private Matches row(Table table, byte[] key, Result result) {
    ByteSink out = new ByteSink();
    out.write(key);
    for (int i = 0; i < cells.size(); i++) {
      byte[] cell = result.getValue(families[i], qualifiers[i]);
      out.writeLong(cell == null ? NULL_BRANCH : VALUE_BRANCH);
      if (cell != null && !cells.get(i).read(cell, out)) {
        Declaration.Column column = declared.columns().get(i);
        throw new RunFailedException(
            String.format(
                "In the HBase table %s, column %s:%s of row '%s' has the %d bytes '%s', which are"
                    + " not %s. Correct --hbase-columns, or the cell.",
                table.getName(),
                column.family(),
                column.qualifier(),
                show(result.getRow()),
                cell.length,
                show(cell),
                column.type().describe()));
      }
    }
    return new Matches(out.toByteArray(), 1);
  }

  private static String show(byte[] bytes) {
    return Bytes.toStringBinary(bytes, 0, Math.min(bytes.length, SHOWN_BYTES))
        + (bytes.length > SHOWN_BYTES ? "..." : "");
  }
}
