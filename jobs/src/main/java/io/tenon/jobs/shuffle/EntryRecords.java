package io.tenon.jobs.shuffle;

/** The part of {@link SortedRecords} that only shows the current record. */
abstract class EntryRecords implements SortedRecords {
  Entry current = new Entry();
  boolean startsGroup;
  long received;

  @Override
  public final boolean startsGroup() {
    return startsGroup;
  }

  @Override
  public final byte[] array() {
    return current.array;
  }

  @Override
  public final int keyStart() {
    return current.keyStart;
  }

  @Override
  public final int keyLength() {
    return current.keyLength;
  }

  @Override
  public final int groupLength() {
    return current.groupLength;
  }

  @Override
  public final int valueStart() {
    return current.valueStart();
  }

  @Override
  public final int valueLength() {
    return current.valueLength;
  }

  @Override
  public final long count() {
    return received;
  }
}
