package io.tenon.jobs.hbase;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the most recently used keys that have many rows, within a budget, and always the last. */
final class LargeMatches {
  private final long budget;
  private final Map<Matches, Matches> byStart = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  LargeMatches(long budget) {
    this.budget = budget;
  }

  @Nullable Matches find(Matches start) {
    return byStart.get(start);
  }

  void keep(Matches start, Matches whole) {
    bytes += start.weight() + whole.weight();
    Iterator<Map.Entry<Matches, Matches>> oldest = byStart.entrySet().iterator();
    while (bytes > budget && oldest.hasNext()) {
      Map.Entry<Matches, Matches> entry = oldest.next();
      bytes -= entry.getKey().weight() + entry.getValue().weight();
      oldest.remove();
    }
    byStart.put(start, whole);
  }
}
