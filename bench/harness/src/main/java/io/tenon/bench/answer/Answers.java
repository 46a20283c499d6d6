package io.tenon.bench.answer;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import io.tenon.bench.answer.Checksum.Tally;
import io.tenon.bench.data.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The checksum that a job's result must have, worked out from its inputs' hashes. */
public final class Answers {
  private Answers() {}

  /** Works out an answer about {@code table} once, and keeps it beside that table. */
  public static Checksum kept(Path table, String question, TableFiles.Work<Checksum> answer)
      throws IOException {
    Path file = table.resolveSibling(table.getFileName() + "." + question + ".answer");
    if (!Files.exists(file)) {
      Checksum found = answer.on(table);
      Files.writeString(file, found.rows() + " " + found.sum() + " " + found.groups());
    }
    long[] kept = Stream.of(Files.readString(file).split(" ")).mapToLong(Long::parseLong).toArray();
    return new Checksum(kept[0], kept[1], kept[2]);
  }

  /** An inner join without the right key, which must be unique. */
  public static Checksum join(Path left, List<String> leftKey, Path right, List<String> rightKey)
      throws IOException {
    LongLongHashMap matches = totalsByKey(right, rightKey, rightKey);
    return Checksum.addUp(
        Rows.scan(
            left,
            rows -> {
              int[] all = rows.columnsExcept(List.of());
              int[] key = rows.columns(leftKey);
              Tally tally = new Tally();
              while (rows.next()) {
                int match = matches.indexOf(rows.key(key));
                if (matches.indexExists(match)) {
                  tally.addRow(rows.total(all) + matches.indexGet(match));
                }
              }
              return tally;
            }));
  }

  public static Checksum sort(Path table, List<String> groupBy) throws IOException {
    List<LongHashSet> keysOfFiles = new ArrayList<>(Rows.scan(table, rows -> keys(rows, groupBy)));
    LongHashSet keys = keysOfFiles.remove(0);
    keysOfFiles.forEach(keys::addAll);
    Checksum all = kept(table, "copy", Checksum::of);
    return new Checksum(all.rows(), all.sum(), keys.size());
  }

  /** The latest {@code count} rows of each group. No two rows may have one time. */
  public static Checksum top(Path table, List<String> groupBy, String time, int count)
      throws IOException {
    Map<Long, TreeMap<Long, Long>> groups = new HashMap<>();
    Rows.scan(
        table,
        rows -> {
          int[] all = rows.columnsExcept(List.of());
          int[] key = rows.columns(groupBy);
          int timeColumn = rows.column(time);
          synchronized (groups) {
            while (rows.next()) {
              TreeMap<Long, Long> latest =
                  groups.computeIfAbsent(rows.key(key), group -> new TreeMap<>());
              latest.put(rows.value(timeColumn), rows.total(all));
              if (latest.size() > count) {
                latest.pollFirstEntry();
              }
            }
          }
          return groups;
        });
    Tally tally = new Tally();
    tally.addGroups(groups.size());
    groups.values().forEach(latest -> latest.values().forEach(tally::addRow));
    return Checksum.addUp(List.of(tally));
  }

  /** For each key that has no null, the total of its row without the columns {@code leftOut}. */
  static LongLongHashMap totalsByKey(Path table, List<String> key, List<String> leftOut)
      throws IOException {
    LongLongHashMap totals = new LongLongHashMap();
    Rows.scan(
        table,
        rows -> {
          int[] keyColumns = rows.columns(key);
          int[] kept = rows.columnsExcept(leftOut);
          synchronized (totals) {
            while (rows.next()) {
              if (!rows.hasNull(keyColumns)) {
                totals.put(rows.key(keyColumns), rows.total(kept));
              }
            }
          }
          return totals;
        });
    return totals;
  }

  private static LongHashSet keys(Rows rows, List<String> groupBy) throws IOException {
    int[] columns = rows.columns(groupBy);
    LongHashSet keys = new LongHashSet();
    while (rows.next()) {
      keys.add(rows.key(columns));
    }
    return keys;
  }
}
