package io.tenon.jobs.join;

import io.tenon.jobs.row.Row;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Candidates that lie one after another in an array. */
final class AdjacentRows implements Candidates {
  private final Row row;
  private byte[] bytes = new byte[0];
  private int position;
  private long left;

  AdjacentRows(Schema schema) {
    row = new Row(schema);
  }

  AdjacentRows of(byte[] rows, long count) {
    bytes = rows;
    position = 0;
    left = count;
    return this;
  }

  @Override
  public @Nullable Row next() {
    if (left == 0) {
      return null;
    }
    left--;
    position = row.at(bytes, position).end();
    return row;
  }
}
