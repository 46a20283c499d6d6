package io.tenon.jobs.history;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.RowWriter;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns what is observed of one key, day by day, into versions. Equal neighbours are one. */
final class VersionWriter {
  private static final int NULL_BRANCH = 0;
  private static final int DATE_BRANCH = 1;

  private final RowWriter table;
  private final @Nullable RowWriter restated;
  private final ByteSink key = new ByteSink();
  private final ByteSink open = new ByteSink();
  private long validFrom;

  /** Observations that change nothing go to {@code restated}, if it is given. */
  VersionWriter(RowWriter table, @Nullable RowWriter restated) {
    this.table = table;
    this.restated = restated;
  }

  void startKey(byte[] bytes, int start, int length) {
    key.clear();
    key.write(bytes, start, length);
  }

  boolean isOpen() {
    return open.length() > 0;
  }

  /** From {@code day} on the key has these columns. With no bytes, it is absent. */
  void observe(long day, ByteSink columns) throws IOException {
    if (Arrays.equals(open.array(), 0, open.length(), columns.array(), 0, columns.length())) {
      if (restated != null) {
        restated.buffer().writeSized(key.array(), 0, key.length());
        restated.buffer().writeLong(day);
        restated.endRow();
      }
      return;
    }
    if (isOpen()) {
      startRow(DATE_BRANCH).writeLong(day);
      table.endRow();
    }
    open.write(columns.array(), 0, columns.length());
    validFrom = day;
  }

  void endKey() throws IOException {
    if (isOpen()) {
      startRow(NULL_BRANCH);
      table.endRow();
    }
  }

  private ByteSink startRow(int validToBranch) {
    ByteSink row = table.buffer();
    row.write(open.array(), 0, open.length());
    row.writeLong(validFrom);
    row.writeLong(validToBranch);
    open.clear();
    return row;
  }
}
