package io.tenon.bench.answer;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.tenon.bench.answer.Checksum.Tally;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** The checksum of the history of some snapshots, found by comparing each with the one before. */
public final class HistoryAnswer {
  private static final long VALID_FROM = ValueHash.ofText("valid_from");
  private static final long VALID_TO = ValueHash.ofText("valid_to");

  private final Tally versions = new Tally();
  private final LongLongHashMap openSince = new LongLongHashMap();
  private LongLongHashMap open = new LongLongHashMap();

  private HistoryAnswer() {}

  public static Checksum of(SortedMap<LocalDate, Path> snapshots, String key) throws IOException {
    HistoryAnswer history = new HistoryAnswer();
    for (Map.Entry<LocalDate, Path> day : snapshots.entrySet()) {
      history.apply(
          day.getKey().toEpochDay(), Answers.totalsByKey(day.getValue(), List.of(key), List.of()));
    }
    history.apply(ValueHash.NULL, new LongLongHashMap());
    return Checksum.addUp(List.of(history.versions));
  }

  private void apply(long day, LongLongHashMap snapshot) {
    for (LongLongCursor row : open) {
      if (!holds(snapshot, row)) {
        versions.addRow(
            row.value + Rows.term(VALID_FROM, openSince.get(row.key)) + Rows.term(VALID_TO, day));
      }
    }
    for (LongLongCursor row : snapshot) {
      if (!holds(open, row)) {
        openSince.put(row.key, day);
      }
    }
    open = snapshot;
  }

  private static boolean holds(LongLongHashMap table, LongLongCursor row) {
    return table.getOrDefault(row.key, ~row.value) == row.value;
  }
}
