package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.expr.RowShape;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import java.io.IOException;
import java.util.List;

/**
 * Adds up the keys and rows that a load will store. A sample could be far off after {@code
 * --where}, and every lookup would then pay for pages that are too large.
 */
record SizeMapper(RowShape shape, List<KeyColumn> key) implements RowMapper {
  static final String BYTES = "bytes";

  @Override
  public RowConsumer open(Task task) {
    return new RowConsumer() {
      private long bytes;
      private final RowConsumer shaper =
          shape.open(new KeyedRows(shape.schema(), key, new Layout(1), this::add));

      @Override
      public void accept(Row row) throws IOException {
        shaper.accept(row);
      }

      @Override
      public void finish() {
        task.count(BYTES, bytes);
      }

      private void add(ByteSink address, boolean findable, Row row) {
        bytes += findable ? address.length() + (long) row.length() : 0;
      }
    };
  }
}
