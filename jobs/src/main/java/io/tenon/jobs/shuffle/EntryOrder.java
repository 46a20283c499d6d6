package io.tenon.jobs.shuffle;

import io.tenon.jobs.key.RowOrder;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The order of shuffled records: by key, and then by the row if the stage breaks ties. */
final class EntryOrder implements Comparator<Entry> {
  private final @Nullable RowOrder ties;
  private final Entry left = new Entry();
  private final Entry right = new Entry();

  EntryOrder(@Nullable Schema tieBreak) {
    ties = tieBreak == null ? null : new RowOrder(tieBreak);
  }

  boolean breaksTies() {
    return ties != null;
  }

  int compare(byte[] a, int startA, byte[] b, int startB) {
    return compare(left.at(a, startA), right.at(b, startB));
  }

  @Override
  public int compare(Entry a, Entry b) {
    int order =
        Arrays.compareUnsigned(
            a.array, a.keyStart, a.valueStart(), b.array, b.keyStart, b.valueStart());
    return order != 0 || ties == null
        ? order
        : ties.compare(a.array, a.valueStart(), b.array, b.valueStart());
  }
}
