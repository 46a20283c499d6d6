package io.tenon.jobs.ingest.source;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.ingest.text.TextRows;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a file that are not blank.
 *
 * @param header null if the file is empty or has none
 * @param rows the rows after it, which only serve to tell what is wrong
 */
public record FileHead(Segment file, @Nullable Line header, List<Line> rows) {
  private static final int MOST_ROWS = 30;
  private static final int MOST_CHARACTERS = 1 << 20;

  /** A row, and the line on which it starts. */
  public record Line(long number, List<String> cells, boolean hasQuotes) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    public List<String> names() {
      return cells.stream().map(String::strip).toList();
    }
  }

  /** Fails for a file that lacks even its header, unless a Hadoop task wrote it. */
  public static FileHead read(TableFile file, Reading reading, Configuration configuration)
      throws IOException {
    Segment whole = Segment.whole(file);
    Line header = null;
    List<Line> rows = new ArrayList<>();
    try (TextRows text =
        new TextRows(whole, reading.dialect(), configuration, ReadProgress.UNHEARD)) {
      long characters = 0;
      for (Cells row = text.next(); row != null; row = text.next()) {
        if (reading.dialect().isBlank(row)) {
          continue;
        }
        Line line = new Line(row.line(), row.texts(), row.hasQuotes());
        if (header == null && reading.hasHeader()) {
          header = line;
          continue;
        }
        rows.add(line);
        characters += row.end(row.count() - 1);
        if (rows.size() == MOST_ROWS || characters > MOST_CHARACTERS) {
          break;
        }
      }
    }
    if (header == null && needsHeader(file, reading)) {
      throw noHeader(file);
    }
    return new FileHead(whole, header, rows);
  }

  /** The files that have any bytes. Fails for one without, unless it needs no header. */
  public static List<TableFile> withContent(List<TableFile> files, Reading reading) {
    for (TableFile file : files) {
      if (file.bytes() == 0 && needsHeader(file, reading)) {
        throw noHeader(file);
      }
    }
    return files.stream().filter(file -> file.bytes() > 0).toList();
  }

  private static boolean needsHeader(TableFile file, Reading reading) {
    return reading.hasHeader() && !file.isTaskOutput();
  }

  public static RunFailedException noHeader(TableFile file) {
    return new RunFailedException(
        Locations.show(file.path())
            + " is empty: it has not even a header, so its export or its copy may have failed."
            + " A file with no rows needs its header. --ignore leaves a file out.");
  }

  /** The number of cells that a row should have, going by the file alone. */
  int width() {
    return header == null ? Math.max(1, usualWidth()) : header.cells().size();
  }

  /** The line of the header, or 0. */
  public long headerLine() {
    return header == null ? 0 : header.number();
  }

  /** The number of cells that most of the rows have, or 0. */
  public int usualWidth() {
    List<Integer> widths = rows.stream().map(row -> row.cells().size()).toList();
    return widths.stream()
        .max(Comparator.comparingInt(width -> Collections.frequency(widths, width)))
        .orElse(0);
  }

  /** The header, or else the first row. */
  Optional<Line> first() {
    return Optional.ofNullable(header).or(() -> rows.stream().findFirst());
  }
}
