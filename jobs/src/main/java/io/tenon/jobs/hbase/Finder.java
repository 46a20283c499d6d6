package io.tenon.jobs.hbase;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.client.Table;

/** How one kind of HBase table is asked for keys. Each task has its own. */
interface Finder {
  /** On the task's thread: replaces {@code out} with a row's key, if the row can have a match. */
  boolean key(Row left, ByteSink out);

  /** The most bytes that {@link #find} is expected to give for a key. */
  int answerBytes();

  /** How many new keys are worth waiting for, if memory allows. */
  int keysPerBatch();

  /** Divides a batch into the calls to {@link #find}, each of which HBase must answer in time. */
  default List<List<Lookup>> requests(List<Lookup> batch) {
    return List.of(batch);
  }

  /** On the client's thread: the matches of each key of one request, in the same order. */
  List<Matches> find(Table table, List<byte[]> keys) throws IOException;

  /** On the client's thread: all of the matches that {@link #find} gave only the start of. */
  default Matches complete(Table table, byte[] key, Matches start) throws IOException {
    return start;
  }

  /** On the client's thread, after the last lookup: fails if the misses cannot be trusted. */
  default void confirm(Table table) throws IOException {}
}
