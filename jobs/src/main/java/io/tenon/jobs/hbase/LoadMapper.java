package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.TableSample;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.expr.RowShape;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.shuffle.ShuffleWriter;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Sends rows to the reducers by their HBase key. One that no lookup can find is only published. */
record LoadMapper(RowShape shape, List<KeyColumn> key, Channel channel) implements RowMapper {
  static final String FILTERED = "filtered";

  @Override
  public RowConsumer open(Task task) {
    ShuffleWriter shuffle = task.shuffle();
    RowShape.Shaper shaper =
        shape.open(
            new Keyer(
                (rowKey, complete, row) -> {
                  if (complete) {
                    shuffle.write(rowKey, rowKey.length(), row.array(), row.start(), row.length());
                  } else {
                    task.writer(channel).write(row.array(), row.start(), row.length());
                  }
                },
                this));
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

  /** HBase keys from all over the table, in order. */
  List<byte[]> sampleKeys(Configuration configuration, Table table) throws IOException {
    List<byte[]> keys = new ArrayList<>();
    Keyed collect =
        (rowKey, complete, row) -> {
          if (complete) {
            keys.add(rowKey.toByteArray());
          }
        };
    TableSample.forEach(configuration, table, shape.open(new Keyer(collect, this)));
    keys.sort(Arrays::compareUnsigned);
    return keys;
  }

  private interface Keyed {
    void accept(ByteSink rowKey, boolean complete, Row row) throws IOException;
  }

  /** Finds the key of each row that is written to it. */
  private static final class Keyer implements RowWriter {
    private final Keyed next;
    private final KeyEncoder encoder;
    private final Row row;
    private final ByteSink buffer = new ByteSink();
    private final ByteSink rowKey = new ByteSink();

    Keyer(Keyed next, LoadMapper mapper) {
      this.next = next;
      encoder = new KeyEncoder(mapper.channel.schema(), mapper.key);
      row = new Row(mapper.channel.schema());
    }

    @Override
    public ByteSink buffer() {
      return buffer;
    }

    @Override
    public void endRow() throws IOException {
      row.at(buffer.array(), 0);
      next.accept(rowKey, Layout.rowKey(encoder, row, rowKey), row);
      buffer.clear();
    }
  }
}
