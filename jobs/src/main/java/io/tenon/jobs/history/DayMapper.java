package io.tenon.jobs.history;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.engine.FileRange;
import io.tenon.jobs.engine.RangeMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.table.TableFile;
import io.tenon.jobs.table.TableScan;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;

/** Sends the rows of the days being applied. Small files of many days can share a task. */
record DayMapper(Rules rules, Layout layout, Map<URI, Source> sources) implements RangeMapper {
  static final String FILTERED = "filtered";

  private static final int ROWS_BETWEEN_PROGRESS = 4096;

  /** The day that a file belongs to, and that day's schema. */
  record Source(LocalDate day, Schema schema) implements Serializable {}

  /** The name of the total of the rows read from one file. */
  static String rowsOf(TableFile file) {
    return "rows." + file.uri();
  }

  @Override
  public void map(Iterable<FileRange> ranges, Task task) throws IOException {
    Map<Schema, Sender> senders = new HashMap<>();
    for (FileRange range : ranges) {
      Source source = requireNonNull(sources.get(range.file().uri()));
      Sender sender =
          senders.computeIfAbsent(
              source.schema(), schema -> new Sender(new DayReader(rules, schema), layout, task));
      long rows =
          TableScan.scan(
              task.configuration(),
              range.file(),
              range.start(),
              range.length(),
              source.schema(),
              row -> sender.send(row, source.day()));
      task.count(rowsOf(range.file()), rows);
    }
    senders.values().forEach(sender -> task.count(FILTERED, sender.filtered));
  }

  private static final class Sender {
    private final DayReader reader;
    private final LayoutWriter writer;
    private final Task task;
    private final ByteSink key = new ByteSink();
    private final ByteSink value = new ByteSink();
    private long seen;
    private long filtered;

    Sender(DayReader reader, Layout layout, Task task) {
      this.reader = reader;
      this.task = task;
      writer = new LayoutWriter(reader.schema(), layout);
    }

    void send(Row row, LocalDate day) throws IOException {
      if (++seen % ROWS_BETWEEN_PROGRESS == 0) {
        task.progress();
      }
      if (!reader.keeps(row)) {
        filtered++;
        return;
      }
      Row tracked = reader.tracked(row);
      key.clear();
      reader.writeKey(tracked, day, key);
      int groupLength = Event.ROW.append(day.toEpochDay(), key);
      reader.writeOrder(row, key);
      value.clear();
      if (!reader.deletes(row)) {
        writer.write(tracked, value);
      }
      task.shuffle().write(key, groupLength, value.array(), 0, value.length());
    }
  }
}
