package io.tenon.jobs.ingest.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;

/** Takes the CSV parser's cells as characters, so that no {@code String} is made for them. */
final class CellCollector extends AbstractBaseCsvCallbackHandler<Cells> {
  static final String TOO_MANY_COLUMNS = "Too many columns";
  static final String TOO_LONG = "Row too long";

  private final boolean trim;
  private final long linesBefore;
  private Cells cells = new Cells();

  CellCollector(boolean trim, long linesBefore) {
    this.trim = trim;
    this.linesBefore = linesBefore;
  }

  /** The line of the row being read or, after the last row, the line that would follow. */
  long line() {
    return cells.line();
  }

  /** Lets the caller keep the last row: later ones go into {@code spare}. */
  void continueIn(Cells spare) {
    spare.begin(cells.line());
    cells = spare;
  }

  @Override
  protected void handleBegin(long startingLine) {
    cells.begin(linesBefore + startingLine);
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
    int start = offset;
    int end = offset + length;
    if (trim && !quoted) {
      while (start < end && Character.isWhitespace(buffer[start])) {
        start++;
      }
      while (start < end && Character.isWhitespace(buffer[end - 1])) {
        end--;
      }
    }
    if (!cells.add(buffer, start, end - start, quoted)) {
      throw new CsvParseException(index == Cells.MOST_COLUMNS ? TOO_MANY_COLUMNS : TOO_LONG);
    }
  }

  @Override
  protected Cells buildRecord() {
    return cells;
  }
}
