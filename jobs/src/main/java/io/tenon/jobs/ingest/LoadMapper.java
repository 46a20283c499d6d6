package io.tenon.jobs.ingest;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.ingest.source.DataRows;
import io.tenon.jobs.ingest.source.HeadDiagnosis;
import io.tenon.jobs.ingest.source.Reading;
import io.tenon.jobs.ingest.source.TextInput;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.ingest.value.BadValueException;
import io.tenon.jobs.ingest.value.HexColumns;
import io.tenon.jobs.ingest.value.Place;
import io.tenon.jobs.ingest.value.UndecidedException;
import io.tenon.jobs.plan.RowShape;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.RowWriter;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/** Loads one task's segments: each row is written, filtered, skipped or rejected, and counted. */
record LoadMapper(
    Reading reading, RowShape shape, RejectLimit limit, Channel result, Channel rejected)
    implements TextInput.SegmentMapper {
  static final String READ = "ingest.read";
  static final String SKIPPED = "ingest.skipped";

  static final String HEADERS = "ingest.headers";
  static final String STOPPED = "ingest.stopped";

  private interface Encoder {
    void write(Cells row, ByteSink out) throws BadValueException;
  }

  @Override
  public void map(List<Segment> segments, Task task) throws IOException {
    RowWriter out = shape.writer(task.writer(result), task);
    RejectWriter rejects = new RejectWriter(task, rejected);
    HexColumns hex = new HexColumns();
    Place row = Place.ofRow(reading.spelling(), hex);
    for (Segment segment : segments) {
      try (DataRows rows = new DataRows(segment, reading, task.configuration(), task)) {
        LastRow last = new LastRow();
        boolean finished = load(rows, encoder(rows, row, task), out, rejects, last);
        rows.escapeSigns().forEach(task::note);
        task.count(READ, rows.read());
        task.count(SKIPPED, rows.skipped());
        task.count(HEADERS, rows.head().header() == null ? 0 : 1);
        if (!finished) {
          task.count(STOPPED, 1);
          break;
        }
        if (!reading.trailerPlaced() && !reading.json()) {
          last.judge(segment).ifPresent(task::note);
        }
      }
    }
    if (!hex.isEmpty()) {
      task.note(hex);
    }
    out.finish();
  }

  /** Returns false if it stopped at too many rejects. */
  private boolean load(
      DataRows rows, Encoder encoder, RowWriter out, RejectWriter rejects, LastRow last)
      throws IOException {
    String file = rows.head().file().fileName();
    for (Cells row = rows.next(); row != null; row = rows.next()) {
      last.see(row);
      ByteSink buffer = out.buffer();
      int start = buffer.length();
      try {
        encoder.write(row, buffer);
        out.endRow();
      } catch (BadValueException e) {
        buffer.truncate(start);
        last.rejected(row);
        rejects.write(
            new Reject(file, row.line(), e.column(), e.reason()), row.raw(reading.dialect()));
        if (rejects.count() >= limit.stopsTaskAfter()) {
          return false;
        }
      } catch (UndecidedException e) {
        throw rows.head().file().failure(row.line(), String.valueOf(e.getMessage()));
      }
    }
    return true;
  }

  private Encoder encoder(DataRows rows, Place place, Task task) {
    Schema schema = shape.input();
    if (reading.json()) {
      return new JsonEncoder(rows.head().file().file(), schema, reading, place)::write;
    }
    HeaderLayout layout = HeaderLayout.of(rows.head(), schema, reading);
    layout.warning().ifPresent(task::note);
    new HeadDiagnosis(rows.head(), reading).doubt().ifPresent(task::note);
    return new DelimitedEncoder(rows, layout, schema, reading, place)::write;
  }
}
