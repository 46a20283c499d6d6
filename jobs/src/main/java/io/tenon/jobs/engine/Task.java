package io.tenon.jobs.engine;

import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.format.TableReader;
import io.tenon.jobs.format.TableScan;
import io.tenon.jobs.operator.Operator;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.shuffle.ShuffleWriter;
import io.tenon.jobs.shuffle.Workspace;
import io.tenon.jobs.table.FileRange;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** What the code in one map or reduce task attempt can reach. Only a committed attempt counts. */
public interface Task extends Workspace, ReadProgress {
  Configuration configuration();

  /** This task's place among the stage's mappers, or among its reducers. */
  int number();

  /** The writer of this task's file for a channel. No file is made until there is a row. */
  RowWriter writer(Channel channel);

  /** Completes the files so far. A channel's next writer starts a new one. */
  void completeFiles() throws IOException;

  /** Where a mapper sends records to the reducers. */
  ShuffleWriter shuffle();

  /**
   * What {@code index} makes of the content of one of the stage's broadcasts. Tasks in one JVM
   * share the result, so they must not change it.
   */
  <T> T broadcast(String name, Class<T> type, Function<byte[], T> index) throws IOException;

  /** Pushes the rows of a range, reporting progress, and counts them. */
  default long scan(TableReader files, FileRange range, Operator operator) throws IOException {
    return TableScan.scan(files, range, () -> true, operator, this);
  }

  /** Adds to a total of the stage. Call it once a task, not once a row. */
  void count(String name, long amount);

  /** Hands a small value to the driver. Its classes must be Tenon's, Avro's or the JDK's. */
  void note(Serializable value);
}
