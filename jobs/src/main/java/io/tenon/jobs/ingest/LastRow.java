package io.tenon.jobs.ingest;

import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Watches for a file that ends in a total or a trailer, of which the flags say nothing. */
final class LastRow {
  private static final char[][] LABELS =
      Stream.of("Total", "TOTAL", "Total:", "Totals", "Grand Total", "Grand total", "合计", "总计")
          .map(String::toCharArray)
          .toArray(char[][]::new);

  private long line;
  private boolean labelled;
  private boolean hasGaps;
  private long rejects;
  private long rejectedLine;

  void see(Cells row) {
    line = row.line();
    labelled = isLabelled(row);
    hasGaps = labelled && IntStream.range(1, row.count()).anyMatch(row::isEmpty);
  }

  /** The row that was just seen is a reject. */
  void rejected() {
    rejects++;
    rejectedLine = line;
  }

  /** Fails where a total would be loaded as data. Where that is only likely, gives a warning. */
  Optional<String> judge(Segment segment) {
    if (segment.end() < segment.file().bytes()) {
      return Optional.empty();
    }
    String advice = "If it is a total or a trailer, give --skip-trailer 1.";
    if (hasGaps && rejectedLine != line) {
      throw segment.failure(
          line,
          "the last row looks like a total. "
              + advice
              + " If it is data, say so with --skip-trailer 0.");
    }
    return labelled || (rejects == 1 && rejectedLine == line)
        ? Optional.of(
            segment.fileName() + " ends in an unusual row, on line " + line + ". " + advice)
        : Optional.empty();
  }

  private static boolean isLabelled(Cells row) {
    // Most rows start with a digit, and this runs for each of them.
    if (row.characters()[0] <= '9') {
      return false;
    }
    for (char[] label : LABELS) {
      if (row.is(0, label)) {
        return true;
      }
    }
    return false;
  }
}
