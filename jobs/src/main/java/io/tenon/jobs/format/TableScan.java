package io.tenon.jobs.format;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.operator.Operator;
import io.tenon.jobs.operator.RowAdapter;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads rows in this JVM. Tasks and drivers all scan through here. */
public final class TableScan {
  private static final int SAMPLED_PLACES = 48;
  private static final int MOST_ROWS_PER_PLACE = 512;

  private TableScan() {}

  /** Pushes the rows of one range for as long as {@code more} says so, and counts them. */
  public static long scan(
      TableReader files,
      FileRange range,
      BooleanSupplier more,
      Operator operator,
      ReadProgress progress)
      throws IOException {
    long rows = 0;
    long told = 0;
    try (BatchReader reader = files.open(range)) {
      for (Batch batch; more.getAsBoolean() && (batch = reader.next()) != null; ) {
        rows += batch.count();
        operator.push(batch);
        long passed = Math.min(range.length(), reader.position() - range.start());
        progress.advance(passed - told);
        told = passed;
      }
      progress.advance(range.length() - told);
      operator.skip(reader.skipped());
      return rows + reader.skipped();
    }
  }

  /**
   * Pushes a table's rows in file order, for as long as {@code more} says so, and finishes {@code
   * operator}. The rows of each file that is read whole are counted against its manifest.
   *
   * @return how many rows were read
   */
  public static long scan(
      Configuration configuration, Table table, Scan scan, BooleanSupplier more, Operator operator)
      throws IOException {
    TableReader files = new TableReader(configuration, scan);
    long total = 0;
    for (TableFile file : table.files()) {
      if (more.getAsBoolean()) {
        long rows = scan(files, FileRange.whole(file), more, operator, ReadProgress.UNHEARD);
        total += rows;
        if (more.getAsBoolean()) {
          verifyRows(file, rows);
        }
      }
    }
    operator.finish();
    return total;
  }

  /** Gives every row to {@code consumer}, and finishes it. */
  public static void forEach(Configuration configuration, Table table, RowConsumer consumer)
      throws IOException {
    scan(
        configuration,
        table,
        Scan.of(table.schema()),
        () -> true,
        new RowAdapter(table.schema(), consumer));
  }

  /**
   * As {@link #forEach}, but asks {@code more} before each row, and stops when it says no.
   *
   * @return whether every row was given
   */
  public static boolean forEachWhile(
      Configuration configuration, Table table, BooleanSupplier more, RowConsumer consumer)
      throws IOException {
    AtomicBoolean wanted = new AtomicBoolean(true);
    RowConsumer asking =
        row -> {
          if (wanted.get() && more.getAsBoolean()) {
            consumer.accept(row);
          } else {
            wanted.set(false);
          }
        };
    scan(
        configuration,
        table,
        Scan.of(table.schema()),
        wanted::get,
        new RowAdapter(table.schema(), asking));
    consumer.finish();
    return wanted.get();
  }

  /**
   * Pushes some thousands of rows from evenly spaced places, so that a driver can plan from them.
   */
  public static void sample(Configuration configuration, Table table, Scan scan, Operator operator)
      throws IOException {
    TableReader files = new TableReader(configuration, scan);
    long stride = 1 + table.bytes() / SAMPLED_PLACES;
    long next = 0;
    for (TableFile file : table.files()) {
      for (; next < file.bytes(); next += stride) {
        try (BatchReader reader = files.open(new FileRange(file, next, stride))) {
          Batch batch = reader.next();
          if (batch != null) {
            operator.push(thinned(batch));
          }
        }
      }
      next -= file.bytes();
    }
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

  private static Batch thinned(Batch batch) {
    int step = 1 + batch.count() / MOST_ROWS_PER_PLACE;
    int[] rows =
        IntStream.range(0, batch.count())
            .filter(i -> i % step == 0)
            .map(i -> batch.rows()[i])
            .toArray();
    Batch some = new Batch(batch.width());
    some.setColumns(0, batch);
    return some.select(rows, rows.length);
  }
}
