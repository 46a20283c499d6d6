package io.tenon.jobs.history;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import java.time.LocalDate;
import org.apache.avro.Schema;

/** The version that the published table holds for the key and day that a replay has reached. */
final class StoredVersion {
  private static final long OPEN = Long.MAX_VALUE;

  private final Row row;
  private final int validToColumn;
  private final LayoutWriter writer;
  private final ByteSink bytes = new ByteSink();
  private final ByteSink columns = new ByteSink();
  private long validTo = OPEN;

  StoredVersion(Schema stored, Layout layout) {
    row = new Row(stored);
    validToColumn = stored.getField(Layout.VALID_TO).pos();
    writer = new LayoutWriter(stored, layout);
  }

  void start(byte[] source, int start, int length) {
    clear();
    bytes.write(source, start, length);
    validTo =
        row.at(bytes.array(), 0).value(validToColumn) instanceof LocalDate day
            ? day.toEpochDay()
            : OPEN;
  }

  /** The day on which it ends. With none, or no version, that is the greatest long. */
  long validTo() {
    return validTo;
  }

  void endOn(long day) {
    if (day == validTo) {
      clear();
    }
  }

  void clear() {
    bytes.clear();
    columns.clear();
    validTo = OPEN;
  }

  /**
   * Its tracked columns, or no bytes where there is no version. They are rewritten only now, since
   * a version that only a replaced day had need not fit the new columns.
   */
  ByteSink columns() {
    if (bytes.length() > 0 && columns.length() == 0) {
      writer.write(row, columns);
    }
    return columns;
  }
}
