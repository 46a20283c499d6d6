package io.tenon.bench.answer;

import io.tenon.bench.data.Mixer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A table's rows in any order, with the names of their columns.
 *
 * @param groups of a sorted table, how many runs of rows with one key it has. That is more than its
 *     distinct keys if a group is broken up
 */
public record Checksum(long rows, long sum, long groups) {
  public static Checksum of(Path table) throws IOException {
    return addUp(
        Rows.scan(
            table,
            rows -> {
              int[] all = rows.columnsExcept(List.of());
              Tally tally = new Tally();
              while (rows.next()) {
                tally.addRow(rows.total(all));
              }
              return tally;
            }));
  }

  /** Also counts the groups, and fails unless {@code time} never rises within one. */
  public static Checksum ofSorted(Path table, List<String> groupBy, String time)
      throws IOException {
    return addUp(Rows.scan(table, rows -> tallySorted(rows, groupBy, time)));
  }

  static Checksum addUp(List<Tally> tallies) {
    return new Checksum(
        tallies.stream().mapToLong(tally -> tally.rows).sum(),
        tallies.stream().mapToLong(tally -> tally.sum).sum(),
        tallies.stream().mapToLong(tally -> tally.groups).sum());
  }

  private static Tally tallySorted(Rows rows, List<String> groupBy, String time)
      throws IOException {
    int[] all = rows.columnsExcept(List.of());
    int[] keyColumns = rows.columns(groupBy);
    int timeColumn = rows.column(time);
    Tally tally = new Tally();
    long lastKey = 0;
    long lastTime = 0;
    while (rows.next()) {
      long key = rows.key(keyColumns);
      if (tally.rows == 0 || key != lastKey) {
        tally.addGroups(1);
      } else if (rows.value(timeColumn) > lastTime) {
        throw new IOException("row " + (tally.rows + 1) + " is out of order");
      }
      lastKey = key;
      lastTime = rows.value(timeColumn);
      tally.addRow(rows.total(all));
    }
    return tally;
  }

  static final class Tally {
    private long rows;
    private long sum;
    private long groups;

    /** Mixes the row's total again, or values could move between rows unseen. */
    void addRow(long total) {
      rows++;
      sum += Mixer.mix(total);
    }

    void addGroups(long count) {
      groups += count;
    }
  }
}
