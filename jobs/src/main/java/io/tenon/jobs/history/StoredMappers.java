package io.tenon.jobs.history;

import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import org.apache.avro.Schema;

/** Send what the published history holds. Versions stay in its columns until they are needed. */
final class StoredMappers {
  private StoredMappers() {}

  static RowMapper versions(Schema stored, Rules rules) {
    return task -> {
      KeyEncoder encoder = new KeyEncoder(stored, KeyColumn.list(stored, rules.key(), "--key"));
      int validFrom = stored.getField(Layout.VALID_FROM).pos();
      ByteSink key = new ByteSink();
      return row -> {
        key.clear();
        encoder.encode(row, key);
        int groupLength = Event.VERSION.append(row.cursor(validFrom).readLong(), key);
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
