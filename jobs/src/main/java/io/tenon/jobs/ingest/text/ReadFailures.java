package io.tenon.jobs.ingest.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.PackedText;
import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.fs.FileFailure;
import io.tenon.jobs.print.Terminal;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import org.apache.avro.file.DataFileConstants;
import org.apache.hadoop.conf.Configuration;

/**
 * Says why a segment cannot be read, where, and which flag would help. It never changes a reading.
 */
record ReadFailures(Segment segment, Dialect dialect, Configuration configuration) {
  private static final int PEEKED = 64;

  /** No valid text decodes to this alone, since it is half of a surrogate pair. */
  private static final char BAD_BYTES = '\uD800';

  RunFailedException of(CsvParseException e, long line) throws IOException {
    String cause = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
    String noQuoting = " If quotes are ordinary characters in this file, give --quote none.";
    if (Set.of(Unescaper.DANGLING, Unescaper.HIGH_BYTE, Unescaper.NULL_AND_RETURN)
        .contains(cause)) {
      return segment.failure(line, cause);
    }
    if ((cause.startsWith("Unclosed") || cause.startsWith("Unexpected character"))
        && parsesWithEscapes(line)) {
      return segment.failure(
          line,
          "the row that starts here has a quote that is escaped by a backslash, and not doubled. Give --dialect spark if Spark wrote the file, or else --escape '\\'.");
    }
    if (cause.startsWith("Unclosed")) {
      return segment.failure(line, "a quote opens here and never closes." + noQuoting);
    }
    if (cause.startsWith("Unexpected character")) {
      return segment.failure(
          line,
          "a quoted cell in the row that starts here is followed by text, and not by the delimiter "
              + Terminal.quoted(dialect.delimiter())
              + ". A quote is unclosed or not doubled, or the file needs another --delimiter,"
              + " --skip-lines or --trim."
              + (line == 1 ? " JSON Lines needs --format json." : "")
              + noQuoting);
    }
    if (cause.equals(CellCollector.TOO_MANY_COLUMNS)) {
      return segment.failure(
          line,
          "the row passes the limit of " + Cells.MOST_COLUMNS + " columns. Check --delimiter.");
    }
    if (cause.equals(CellCollector.TOO_LONG) || cause.startsWith("The maximum buffer size")) {
      String tooLong =
          "the row that starts here passes the limit of " + Cells.MOST_CHARACTERS + " characters.";
      boolean quotes = dialect.quote() != Dialect.NO_QUOTE;
      return segment.failure(
          line,
          quotes
              ? tooLong + " The usual cause is a quote that never closes." + noQuoting
              : tooLong);
    }
    throw e;
  }

  /** The failure for bad bytes or a damaged archive. Trouble with the file system is rethrown. */
  RunFailedException of(IOException e) throws IOException {
    if (e instanceof CharacterCodingException) {
      return notInCharset(lineOfBadBytes());
    }
    if (!PackedText.isCompressed(segment.file())
        || e instanceof FileNotFoundException
        || e instanceof FileFailure) {
      throw e;
    }
    String cause =
        e instanceof EOFException || e.getMessage() == null ? "it ends too early" : e.getMessage();
    return new RunFailedException(
        segment.fileName()
            + " cannot be unpacked: "
            + cause
            + ". It is cut off, damaged, or not compressed as its name says.",
        e);
  }

  /**
   * Refuses a start that decodes without error, but only because the charset is wrong: UTF-16 read
   * a byte at a time has zeros, and in the wrong byte order, or in a legacy charset, its mark and
   * line ends become characters that no text starts with.
   */
  void checkStart(BufferedReader text) throws IOException {
    char[] peeked = new char[PEEKED];
    text.mark(PEEKED);
    String start = new String(peeked, 0, Math.max(0, text.read(peeked)));
    text.reset();
    boolean zeros = !dialect.delimiter().contains("\0") && start.matches("(?s)(\0|.\0.\0).*");
    boolean swapped =
        dialect.charsetName().startsWith("UTF-16") && start.matches("(?s).*[\uFFFE\u0A00\u0D00].*");
    if (zeros || swapped || (!dialect.charsetName().contains("UTF") && hasByteOrderMark())) {
      throw notInCharset(1);
    }
  }

  /** Whether the row at {@code line} can be read, if a backslash escapes a quote. */
  private boolean parsesWithEscapes(long line) throws IOException {
    if (dialect.escaping().isOn()) {
      return false;
    }
    Dialect spark = dialect.with(new Escaping(Escaping.Style.SPARK, '\\'));
    try (TextRows rows = new TextRows(segment, spark, configuration, ReadProgress.UNHEARD)) {
      Cells row = rows.next();
      while (row != null && row.line() < line) {
        row = rows.next();
      }
      return true;
    } catch (RunFailedException e) {
      return false;
    }
  }

  private RunFailedException notInCharset(long line) throws IOException {
    if (Arrays.equals(firstBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      return new RunFailedException(
          segment.fileName()
              + " is an Avro file, and needs no ingest: the other jobs read it as it is.");
    }
    return segment.failure(
        line,
        "the bytes are not text in the charset "
            + dialect.charsetName()
            + ". Give the file's encoding with --charset, such as UTF-8, windows-1252, GBK, UTF-16 or UTF-16LE."
            + (line == 1
                ? " A spreadsheet must be saved as CSV, and a compressed file named *.gz or *.bz2."
                : ""));
  }

  private boolean hasByteOrderMark() throws IOException {
    return HexFormat.of().formatHex(firstBytes(3)).matches("efbbbf|fffe..|feff..");
  }

  private byte[] firstBytes(int count) throws IOException {
    try (InputStream in =
        PackedText.open(segment.file(), segment.start(), segment.end(), configuration)) {
      return in.readNBytes(count);
    }
  }

  /** The decoder reads ahead of the parser, so the line is found by reading again. */
  private long lineOfBadBytes() throws IOException {
    CharsetDecoder marking =
        dialect
            .charset()
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(BAD_BYTES));
    try (Reader text =
            new InputStreamReader(
                PackedText.open(segment.file(), segment.start(), segment.end(), configuration),
                marking);
        LineNumberReader lines = new LineNumberReader(text)) {
      while (true) {
        long line = segment.firstLine() + lines.getLineNumber();
        int next = lines.read();
        if (next < 0 || (next == BAD_BYTES && !Character.isLowSurrogate((char) lines.read()))) {
          return line;
        }
      }
    }
  }
}
