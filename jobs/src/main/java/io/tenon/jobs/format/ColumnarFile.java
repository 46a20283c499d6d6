package io.tenon.jobs.format;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.vector.FlatVector;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/** An open Parquet or ORC file: groups of rows, in each of which every column lies apart. */
public interface ColumnarFile extends Closeable {
  /**
   * A row group or a stripe.
   *
   * @param position a byte of the file that lies in it
   * @param bytes about how much memory its values take
   */
  record Group(long position, long rows, long bytes) {}

  /** One column's values in a batch. Each batch's are taken once, in one of the two ways. */
  interface Column {
    /** Whether {@link #fill} can put its values into the {@link FlatVector} of their type. */
    boolean isFlat();

    void fill(FlatVector vector, int count) throws IOException;

    /** Appends the value at a position as Avro bytes. The positions come in order. */
    void write(int row, ByteSink out);
  }

  /** The types in which its columns give their values. */
  Schema schema();

  /** The schema of the table from which Tenon wrote it, if it did. */
  Optional<Schema> writtenAs();

  List<Group> groups();

  /** What is known of a column's values in one group, if the writer can be trusted. */
  Optional<Statistics> statistics(int group, int column) throws IOException;

  Column column(int position);

  /** Moves to the start of a group, of which only these {@code columns} will be taken. */
  void start(int group, Set<Integer> columns) throws IOException;

  /** Moves to the next batch, and gives its size: at least one, and at the most {@code wanted}. */
  int next(int wanted) throws IOException;

  /** Called after a group's last batch, to fail if it holds more values than rows. */
  void end() throws IOException;
}
