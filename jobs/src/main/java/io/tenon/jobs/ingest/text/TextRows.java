package io.tenon.jobs.ingest.text;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.tenon.jobs.format.PackedText;
import io.tenon.jobs.format.ReadProgress;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The rows of one segment, blank ones included, without the file's title and trailer. */
public final class TextRows implements Closeable {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /** Room for a row of the largest size, its quotes, and what the parser reads ahead. */
  private static final int PARSER_BUFFER = Cells.MOST_CHARACTERS + (1 << 16);

  private final Dialect dialect;
  private final ReadFailures failures;
  private final BackslashWatch bytes;
  private final CellCollector collector;
  private final Iterator<Cells> rows;
  private final Deque<Cells> trailer = new ArrayDeque<>();
  private Cells spare = new Cells();

  public TextRows(
      Segment segment, Dialect dialect, Configuration configuration, ReadProgress progress)
      throws IOException {
    this.dialect = dialect;
    failures = new ReadFailures(segment, dialect, configuration);
    try {
      bytes =
          new BackslashWatch(
              PackedText.open(
                  segment.file(), segment.start(), segment.end(), configuration, progress));
    } catch (IOException e) {
      throw failures.of(e);
    }
    int title = segment.start() == 0 ? dialect.titleLines() : 0;
    collector = new CellCollector(dialect, segment.firstLine() - 1 + title);
    try {
      Reader text = new InputStreamReader(bytes, dialect.charset().newDecoder());
      text = segment.start() == 0 ? afterTitle(text) : text;
      text = dialect.escaping().isOn() ? new MaskingReader(text, dialect) : text;
      rows = parser().build(collector, text).iterator();
    } catch (IOException | RuntimeException e) {
      bytes.close();
      if (e instanceof IOException failure) {
        throw failures.of(failure);
      }
      throw e;
    }
  }

  /** The next row, valid until the one after it, or null at the end. */
  public @Nullable Cells next() throws IOException {
    try {
      while (rows.hasNext()) {
        Cells row = rows.next();
        if (dialect.trailerRows() == 0 || dialect.isBlank(row)) {
          return row;
        }
        trailer.add(row);
        collector.continueIn(spare);
        if (trailer.size() > dialect.trailerRows()) {
          spare = trailer.remove();
          return spare;
        }
        spare = new Cells();
      }
      return null;
    } catch (CsvParseException e) {
      throw failures.of(e, collector.line());
    } catch (UncheckedIOException e) {
      throw failures.of(requireNonNull(e.getCause()));
    }
  }

  /** False if no row so far holds a backslash. */
  public boolean maySeeBackslash() {
    return bytes.sawOne();
  }

  /** After the last row, how many rows were left out as the trailer. */
  public int trailerRows() {
    return trailer.size();
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private CsvReader.CsvReaderBuilder parser() {
    return CsvReader.builder()
        .fieldSeparator(dialect.delimiter())
        .quoteCharacter(dialect.quote())
        .trimWhitespacesAroundQuotes(dialect.trim())
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(false)
        .maxBufferSize(PARSER_BUFFER);
  }

  /** Passes over the byte order mark and the title, in which a quote means nothing. */
  private Reader afterTitle(Reader start) throws IOException {
    BufferedReader text = new BufferedReader(start);
    failures.checkStart(text);
    skip(text, BYTE_ORDER_MARK);
    for (int lines = 0; lines < dialect.titleLines(); ) {
      int next = text.read();
      if (next == '\r') {
        skip(text, '\n');
      }
      if (next == '\r' || next == '\n' || next < 0) {
        lines++;
      }
    }
    return text;
  }

  private static void skip(Reader text, char expected) throws IOException {
    text.mark(1);
    if (text.read() != expected) {
      text.reset();
    }
  }
}
