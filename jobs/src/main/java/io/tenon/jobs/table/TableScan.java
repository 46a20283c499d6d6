package io.tenon.jobs.table;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** Reads a table's rows in this JVM. */
public final class TableScan {
  private TableScan() {}

  /** Gives every row to {@code consumer} in file order, verifies the counts, and finishes it. */
  public static void forEach(Configuration configuration, Table table, RowConsumer consumer)
      throws IOException {
    for (TableFile file : table.files()) {
      verifyRows(file, scan(configuration, file, 0, file.bytes(), table.schema(), consumer));
    }
    consumer.finish();
  }

  /**
   * As {@link #forEach}, but asks {@code more} before each row, and stops when it says no.
   *
   * @return whether every row was given
   */
  public static boolean forEachWhile(
      Configuration configuration, Table table, BooleanSupplier more, RowConsumer consumer)
      throws IOException {
    Row row = new Row(table.schema());
    for (TableFile file : table.files()) {
      long rows = 0;
      try (BlockReader blocks =
          BlockReader.open(configuration, file, 0, file.bytes(), table.schema())) {
        while (blocks.next()) {
          int at = blocks.start();
          for (int left = blocks.rows(); left > 0; left--) {
            if (!more.getAsBoolean()) {
              consumer.finish();
              return false;
            }
            at = place(row, blocks, at, left == 1);
            consumer.accept(row);
          }
          rows += blocks.rows();
        }
      }
      verifyRows(file, rows);
    }
    consumer.finish();
    return true;
  }

  /** Reads the blocks of one range, without finishing {@code consumer}, and counts their rows. */
  public static long scan(
      Configuration configuration,
      TableFile file,
      long start,
      long length,
      Schema schema,
      RowConsumer consumer)
      throws IOException {
    Row row = new Row(schema);
    long rows = 0;
    try (BlockReader blocks = BlockReader.open(configuration, file, start, length, schema)) {
      while (blocks.next()) {
        scanBlock(blocks, row, consumer);
        rows += blocks.rows();
      }
    }
    return rows;
  }

  /** Fails unless the rows read from a whole file are as many as its manifest promises. */
  public static void verifyRows(TableFile file, long rows) {
    if (file.rows() >= 0 && file.rows() != rows) {
      throw new RunFailedException(
          String.format(
              "%s is damaged: it has %s rows, and its manifest says %s. Publish it again with --force.",
              Locations.show(file.path()), rows, file.rows()));
    }
  }

  // A method of its own is compiled after a few blocks, without waiting for on-stack replacement.
  private static void scanBlock(BlockReader blocks, Row row, RowConsumer consumer)
      throws IOException {
    int at = blocks.start();
    for (int left = blocks.rows(); left > 0; left--) {
      at = place(row, blocks, at, left == 1);
      consumer.accept(row);
    }
  }

  /** Moves {@code row} to the row that starts at {@code at}, and returns where that ends. */
  private static int place(Row row, BlockReader blocks, int at, boolean last) {
    int end;
    try {
      end = row.at(blocks.array(), at).end();
    } catch (IndexOutOfBoundsException e) {
      throw blocks.misshapen(e);
    } catch (StackOverflowError e) {
      throw blocks.tooDeep(e);
    }
    if (last ? end != blocks.end() : end > blocks.end() || end < at) {
      throw blocks.misshapen(null);
    }
    if (end - at > Limits.ROW_BYTES) {
      throw Limits.rowTooLarge(blocks.name());
    }
    return end;
  }
}
