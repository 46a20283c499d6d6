package io.tenon.jobs.ingest.source;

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

  public static FileHead read(TableFile file, Reading reading, Configuration configuration)
      throws IOException {
    Segment whole = Segment.whole(file);
    Line header = null;
    List<Line> rows = new ArrayList<>();
    try (TextRows text = new TextRows(whole, reading.dialect(), configuration)) {
      long characters = 0;
      for (Cells row = text.next(); row != null; row = text.next()) {
        if (row.isBlank()) {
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
    return new FileHead(whole, header, rows);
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
