package io.tenon.jobs.history;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.shuffle.SortedRecords;

/**
 * What a shuffled record says of a key on a day. Its shuffle key is the history's key, the day, the
 * event, and for a row its {@code --order-by} columns.
 */
enum Event {
  /** A stored version starts. The value is the stored row. */
  VERSION,
  /** A delta restated the key. There is no value. */
  RESTATED,
  /** A day being applied has a row. The value is its tracked columns, or empty for a removal. */
  ROW;

  private static final Event[] ALL = values();

  /** Ends the history's key that {@code key} holds, and returns its length. */
  @SuppressWarnings("EnumOrdinal") // The number lives only within one shuffle.
  int append(long day, ByteSink key) {
    int groupLength = key.length();
    int at = key.extend(Long.BYTES);
    Words.putLongBigEndian(key.array(), at, ((day << Byte.SIZE) | ordinal()) ^ Long.MIN_VALUE);
    return groupLength;
  }

  static Event of(SortedRecords record) {
    return ALL[(int) (word(record) & 0xFF)];
  }

  static long day(SortedRecords record) {
    return word(record) >> Byte.SIZE;
  }

  private static long word(SortedRecords record) {
    return Words.longBigEndian(record.array(), record.keyStart() + record.groupLength())
        ^ Long.MIN_VALUE;
  }
}
