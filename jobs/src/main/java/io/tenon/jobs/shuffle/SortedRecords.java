package io.tenon.jobs.shuffle;

import java.io.IOException;

/**
 * The reduce side of the shuffle: a cursor over one reducer's records. A group's records are
 * adjacent and in key order. The array is valid until the next move.
 */
public interface SortedRecords {
  boolean next() throws IOException;

  /** Whether the current record is the first of its group. */
  boolean startsGroup();

  /** Holds the current key and value. */
  byte[] array();

  int keyStart();

  int keyLength();

  int groupLength();

  int valueStart();

  int valueLength();

  /** How many records there have been so far. */
  long count();
}
