package io.tenon.jobs.history;

import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.RowWriter;
import java.time.LocalDate;
import org.apache.avro.Schema;

/** Send what the published history holds. Versions stay in its columns until they are needed. */
final class StoredMappers {
  private StoredMappers() {}

  /** Versions beyond {@code reach} go straight to the result. */
  static RowMapper versions(Revision revision, Reach reach) {
    return task -> {
      Schema stored = revision.stored();
      KeyEncoder encoder =
          new KeyEncoder(stored, KeyColumn.list(stored, revision.rules().key(), "--key"));
      int validFrom = stored.getField(Layout.VALID_FROM).pos();
      int validTo = stored.getField(Layout.VALID_TO).pos();
      RowWriter result = task.writer(revision.result());
      ByteSink key = new ByteSink();
      return row -> {
        long from = row.cursor(validFrom).readLong();
        long to = row.value(validTo) instanceof LocalDate day ? day.toEpochDay() : Long.MAX_VALUE;
        if (!reach.touches(from, to)) {
          result.write(row.array(), row.start(), row.length());
          return;
        }
        key.clear();
        encoder.encode(row, key);
        int groupLength = Event.VERSION.append(from, key);
        task.shuffle().write(key, groupLength, row.array(), row.start(), row.length());
      };
    };
  }

  static RowMapper restated() {
    return task -> {
      ByteSink key = new ByteSink();
      return row -> {
        ByteCursor bytes = row.cursor(0);
        int length = bytes.readInt();
        key.clear();
        key.write(row.array(), bytes.position(), length);
        int groupLength = Event.RESTATED.append(row.cursor(1).readLong(), key);
        task.shuffle().write(key, groupLength, row.array(), 0, 0);
      };
    };
  }
}
