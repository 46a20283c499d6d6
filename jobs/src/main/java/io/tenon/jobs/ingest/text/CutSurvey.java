package io.tenon.jobs.ingest.text;

import io.tenon.jobs.engine.RangeMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.PackedText;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds where large files can be cut between rows. Each range is moved to the next line start and
 * read as if a row began there. The first range of a file is right to assume so, and a range that
 * ends outside quotes proves the next one right. Where that chain breaks, the rest stays whole.
 */
public record CutSurvey(Dialect dialect) implements RangeMapper {
  private static final int BUFFER = 1 << 16;

  /** What one range holds, if a row starts where it does. */
  public record Finding(URI file, long start, long end, long lines, boolean endsBetweenRows)
      implements Serializable {}

  @Override
  public void map(Iterable<FileRange> ranges, Task task) throws IOException {
    for (FileRange range : ranges) {
      TableFile file = range.file();
      long limit = range.start() + range.length();
      long start = range.start() == 0 ? 0 : lineStart(file, range.start(), limit, task);
      if (start < limit) {
        long end = lineStart(file, limit, file.bytes(), task);
        task.note(survey(new Segment(file, start, end, 1), task));
      }
    }
  }

  /**
   * The segments of a file, given its findings. The first holds at least {@code headLines} lines.
   */
  public List<Segment> segments(TableFile file, List<Finding> findings, long headLines) {
    List<Finding> ordered =
        findings.stream().sorted(Comparator.comparingLong(Finding::start)).toList();
    List<Segment> segments = new ArrayList<>();
    long start = 0;
    long firstLine = 1;
    long lines = 0;
    for (Finding finding : ordered) {
      lines += finding.lines();
      if (!finding.endsBetweenRows()
          || finding.end() == file.bytes()
          || lines < dialect.titleLines()) {
        break;
      }
      if (lines >= headLines) {
        segments.add(new Segment(file, start, finding.end(), firstLine));
        start = finding.end();
        firstLine = lines + 1;
      }
    }
    segments.add(new Segment(file, start, file.bytes(), firstLine));
    return segments;
  }

  /**
   * The first line start at or after {@code from}, or {@code limit} if none comes before that. A
   * line end that follows an escape mark may be data, and is passed over.
   */
  private long lineStart(TableFile file, long from, long limit, Task task) throws IOException {
    boolean escapes = dialect.escaping().isOn();
    Segment ahead = new Segment(file, Math.max(0, from - 2), limit, 1);
    try (InputStream in =
        PackedText.open(ahead.file(), ahead.start(), ahead.end(), task.configuration())) {
      int before = from < 2 ? -1 : in.read();
      long next = from;
      for (; next < limit; next++) {
        int last = in.read();
        if (last == '\n' && !(escapes && before == dialect.escaping().mark())) {
          break;
        }
        before = last;
      }
      return next;
    }
  }

  private Finding survey(Segment segment, Task task) throws IOException {
    LineCount count = new LineCount(dialect.quote());
    try (InputStream in =
        PackedText.open(segment.file(), segment.start(), segment.end(), task.configuration())) {
      byte[] buffer = new byte[BUFFER];
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        count.add(buffer, length);
        task.advance(length);
      }
    }
    // The last range proves nothing, and one without quotes needs no parser.
    boolean closed =
        segment.end() == segment.file().bytes() || !count.sawQuote() || parses(segment, task);
    return new Finding(segment.file().uri(), segment.start(), segment.end(), count.lines(), closed);
  }

  private boolean parses(Segment segment, Task task) throws IOException {
    try (TextRows rows =
        new TextRows(segment, dialect, task.configuration(), bytes -> task.progress())) {
      Cells row;
      do {
        row = rows.next();
      } while (row != null);
      return true;
    } catch (RunFailedException e) {
      // Either the range ends in quotes, or loading will meet this fault again, at its true line.
      return false;
    }
  }
}
