package io.tenon.jobs.hbase;

import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what keys gave, misses too, within a budget. It has two generations: when the newer is
 * full the older is dropped whole, and a key in use moves on to the newer.
 */
final class LookupCache {
  private static final int ENTRY_BYTES = 24;

  /** One key's outcome, which is null while it is being asked for. */
  static final class Entry {
    @Nullable Matches matches;
  }

  private static final class Generation {
    final KeyTable keys = new KeyTable();
    final List<Entry> entries = new ArrayList<>();
    long bytes;

    @Nullable Entry find(ByteSink key) {
      int number = keys.find(key.array(), 0, key.length());
      return number < 0 ? null : entries.get(number);
    }
  }

  private final long budget;
  private Generation newer = new Generation();
  private Generation older = new Generation();

  LookupCache(long budget) {
    this.budget = budget;
  }

  @Nullable Entry find(ByteSink key) {
    Entry entry = newer.find(key);
    if (entry == null) {
      entry = older.find(key);
      if (entry != null) {
        keep(key, entry);
      }
    }
    return entry;
  }

  /** Adds a key that {@link #find} did not have. */
  Entry add(ByteSink key) {
    Entry entry = new Entry();
    keep(key, entry);
    return entry;
  }

  void fill(Entry entry, Matches matches) {
    entry.matches = matches;
    newer.bytes += matches.weight();
  }

  private void keep(ByteSink key, Entry entry) {
    if (newer.bytes + newer.keys.bytes() > budget / 2) {
      older = newer;
      newer = new Generation();
    }
    newer.keys.add(key.array(), 0, key.length());
    newer.entries.add(entry);
    newer.bytes += ENTRY_BYTES + (entry.matches == null ? 0 : entry.matches.weight());
  }
}
