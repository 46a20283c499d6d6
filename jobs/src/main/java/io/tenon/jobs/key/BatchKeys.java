package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.LongVector;
import java.util.List;
import org.apache.avro.Schema;

/** The keys of a batch's rows, with their hashes. Rows whose key has a null are kept apart. */
public final class BatchKeys {
  private final KeyEncoder encoder;

  /** The key's one column, if that holds whole numbers, as most do. Otherwise -1. */
  final int wholeColumn;

  private final ByteSink bytes = new ByteSink();
  private final int[] starts = new int[Batch.CAPACITY];
  private final int[] ends = new int[Batch.CAPACITY];
  final long[] hashes = new long[Batch.CAPACITY];

  public BatchKeys(Schema schema, List<KeyColumn> key) {
    encoder = new KeyEncoder(schema, key);
    boolean single = key.size() == 1 && !key.get(0).descending();
    wholeColumn =
        single
                && ValueType.of(schema.getFields().get(key.get(0).position()).schema())
                    .kind()
                    .isWhole()
            ? key.get(0).position()
            : -1;
  }

  /** Whether the key is one whole number. */
  public boolean isNumber() {
    return wholeColumn >= 0;
  }

  /**
   * Encodes the selected rows' keys, and lists in {@code complete} those rows that have no null.
   */
  public int encode(Batch batch, int[] complete) {
    bytes.clear();
    int[] rows = batch.rows();
    if (wholeColumn >= 0
        && batch.column(wholeColumn).flat(rows, batch.count()) instanceof LongVector numbers) {
      return encodeWhole(numbers, rows, batch.count(), complete);
    }
    int found = 0;
    for (int i = 0; i < batch.count(); i++) {
      int row = rows[i];
      int start = bytes.length();
      if (encoder.encode(batch, row, bytes)) {
        complete[found++] = row;
        finish(row, start);
      }
    }
    return found;
  }

  private int encodeWhole(LongVector numbers, int[] rows, int count, int[] complete) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (!numbers.nulls[row]) {
        int start = bytes.length();
        NumberKeys.write(numbers.values[row], bytes);
        complete[found++] = row;
        finish(row, start);
      }
    }
    return found;
  }

  private void finish(int row, int start) {
    starts[row] = start;
    ends[row] = bytes.length();
    hashes[row] = KeyHash.of(bytes.array(), start, bytes.length() - start);
  }

  public byte[] array() {
    return bytes.array();
  }

  public int start(int row) {
    return starts[row];
  }

  public int length(int row) {
    return ends[row] - starts[row];
  }

  public long hash(int row) {
    return hashes[row];
  }
}
