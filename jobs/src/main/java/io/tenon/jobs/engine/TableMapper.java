package io.tenon.jobs.engine;

import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.table.TableFile;
import io.tenon.jobs.table.TableScan;
import java.io.IOException;
import org.apache.avro.Schema;

/** Feeds the rows of Avro file ranges to a {@link RowMapper}, and counts each file's. */
record TableMapper(int source, Schema schema, RowMapper mapper) implements RangeMapper {
  private static final int ROWS_BETWEEN_PROGRESS = 4096;

  /** The name of the total of the rows that a source's tasks read from one file. */
  static String rowsOf(int source, TableFile file) {
    return "tenon.rows." + source + "." + file.uri();
  }

  @Override
  public void map(Iterable<FileRange> ranges, Task task) throws IOException {
    RowConsumer rows = mapper.open(task);
    for (FileRange range : ranges) {
      long count =
          TableScan.scan(
              task.configuration(),
              range.file(),
              range.start(),
              range.length(),
              schema,
              new RowConsumer() {
                private int seen;

                @Override
                public void accept(Row row) throws IOException {
                  if (++seen % ROWS_BETWEEN_PROGRESS == 0) {
                    task.progress();
                  }
                  rows.accept(row);
                }
              });
      task.count(rowsOf(source, range.file()), count);
    }
    rows.finish();
  }
}
