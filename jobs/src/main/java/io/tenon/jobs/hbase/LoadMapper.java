package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.expr.RowShape;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.shuffle.ShuffleWriter;
import java.io.IOException;
import java.util.List;

/** Sends rows to the reducers by their address. One that no lookup can find is only published. */
record LoadMapper(RowShape shape, List<KeyColumn> key, Layout layout, Channel channel)
    implements RowMapper {
  static final String FILTERED = "filtered";

  @Override
  public RowConsumer open(Task task) {
    ShuffleWriter shuffle = task.shuffle();
    KeyedRows.Sink sender =
        (address, findable, row) -> {
          if (findable) {
            shuffle.write(address, address.length(), row.array(), row.start(), row.length());
          } else {
            task.writer(channel).write(row.array(), row.start(), row.length());
          }
        };
    RowShape.Shaper shaper = shape.open(new KeyedRows(channel.schema(), key, layout, sender));
    return new RowConsumer() {
      @Override
      public void accept(Row row) throws IOException {
        shaper.accept(row);
      }

      @Override
      public void finish() {
        task.count(FILTERED, shaper.filtered());
      }
    };
  }
}
