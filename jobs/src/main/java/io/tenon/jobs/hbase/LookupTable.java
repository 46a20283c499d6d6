package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Task;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** The right side of a join, in HBase, with the columns that it is looked up by settled. */
public interface LookupTable extends Serializable {
  /** The schema of the rows that lookups give. */
  Schema schema();

  /** What is looked up, in a few words, for {@code --explain} and the manifest. */
  String describe();

  /** In the driver: checks that the table can be read, and adds what tasks need to reach it. */
  void prepare(Configuration configuration, HBaseSite site) throws IOException;

  /**
   * In a mapper: takes left rows, and hands each to {@code results} once, in their order, at the
   * latest when it is finished. A row with a null in its key has no matches.
   *
   * @param leftKey the left columns, in the order of the join's {@code --on}
   */
  RowConsumer open(Task task, Schema left, List<KeyColumn> leftKey, Results results)
      throws IOException;

  /** Takes the outcome of each lookup. */
  interface Results {
    /** The matching right rows lie one after another in {@code rights}, from 0. */
    void accept(Row left, byte[] rights, int count) throws IOException;
  }
}
