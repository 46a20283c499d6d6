package io.tenon.jobs.engine;

import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.table.BlockReader;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Reads blocks from evenly spaced places in a table, so that a driver can plan from its rows. */
public final class TableSample {
  private static final int PLACES = 48;
  private static final int MOST_ROWS_PER_PLACE = 512;

  private TableSample() {}

  /** Gives some thousands of rows, or all of a small table, to {@code consumer}. */
  public static void forEach(Configuration configuration, Table table, RowConsumer consumer)
      throws IOException {
    long stride = 1 + table.bytes() / PLACES;
    Row row = new Row(table.schema());
    long next = 0;
    for (TableFile file : table.files()) {
      for (; next < file.bytes(); next += stride) {
        try (BlockReader blocks =
            BlockReader.open(configuration, file, next, stride, table.schema())) {
          if (blocks.next()) {
            sample(blocks, row, consumer);
          }
        }
      }
      next -= file.bytes();
    }
  }

  private static void sample(BlockReader block, Row row, RowConsumer consumer) throws IOException {
    int step = 1 + block.rows() / MOST_ROWS_PER_PLACE;
    try {
      for (int i = 0, at = block.start(); i < block.rows(); i++, at = row.end()) {
        row.at(block.array(), at);
        if (i % step == 0) {
          consumer.accept(row);
        }
      }
    } catch (IndexOutOfBoundsException e) {
      throw block.misshapen(e);
    }
  }
}
