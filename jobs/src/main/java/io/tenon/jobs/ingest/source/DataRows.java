package io.tenon.jobs.ingest.source;

import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.ingest.text.TextRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The rows of a segment that hold data: those after the header that are not blank. */
public final class DataRows implements Closeable {

  private final Reading reading;

  private final FileHead head;
  private final TextRows rows;
  private final long headerLine;
  private final char[][] header;
  private final boolean headerHasQuotes;
  private final int width;
  private final @Nullable EscapeSigns escapes;
  private long read;
  private long skipped;

  public DataRows(
      Segment segment, Reading reading, Configuration configuration, ReadProgress progress)
      throws IOException {
    this.reading = reading;

    head = FileHead.read(segment.file(), reading, configuration);
    headerLine = head.headerLine();
    FileHead.Line names = head.header();
    header =
        names == null
            ? new char[0][]
            : names.cells().stream().map(String::toCharArray).toArray(char[][]::new);
    headerHasQuotes = names != null && names.hasQuotes();
    width = head.width();
    escapes = reading.escapesUnstated() ? new EscapeSigns(head, reading.dialect()) : null;
    rows = new TextRows(segment, reading.dialect(), configuration, progress);
  }

  public FileHead head() {
    return head;
  }

  /** The next row, valid until the one after it, or null at the end. */
  public @Nullable Cells next() throws IOException {
    for (Cells row = rows.next(); row != null; row = rows.next()) {
      if (escapes != null && rows.maySeeBackslash()) {
        escapes.see(row);
      }
      if (row.line() == headerLine) {
        continue;
      }
      read++;
      if (row.line() > headerLine && !reading.skips(row, width)) {
        return row;
      }
      skipped++;
    }
    return null;
  }

  /** Whether a row is the header again, quotes included, as where files were joined end to end. */
  public boolean repeatsHeader(Cells row) {
    if (header.length < 2 || row.count() != header.length) {
      return false;
    }
    for (int cell = header.length - 1; cell > 0; cell--) {
      if (!row.is(cell, header[cell])) {
        return false;
      }
    }
    return row.text(0).replace("\uFEFF", "").equals(new String(header[0]))
        && row.hasQuotes() == headerHasQuotes;
  }

  /** What the rows so far say of escapes that are not being read. */
  public List<EscapeSigns.Finding> escapeSigns() {
    return escapes == null ? List.of() : escapes.findings();
  }

  /** The rows met so far, skipped ones included. The title and the header are not rows. */
  public long read() {
    return read + rows.trailerRows();
  }

  public long skipped() {
    return skipped + rows.trailerRows();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
