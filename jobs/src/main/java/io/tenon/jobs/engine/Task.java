package io.tenon.jobs.engine;

import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.shuffle.ShuffleWriter;
import io.tenon.jobs.shuffle.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** What the code in one map or reduce task attempt can reach. Only a committed attempt counts. */
public interface Task extends Workspace {
  Configuration configuration();

  /** This task's place among the stage's mappers, or among its reducers. */
  int number();

  /** The writer of this task's file for a channel. No file is made until there is a row. */
  RowWriter writer(Channel channel);

  /** Where a mapper sends records to the reducers. */
  ShuffleWriter shuffle();

  /** This node's copy of the file that the stage put in the DistributedCache. */
  File cachedFile() throws IOException;

  /** Adds to a total of the stage. Call it once a task, not once a row. */
  void count(String name, long amount);

  /** Hands a small value to the driver. Its classes must be Tenon's, Avro's or the JDK's. */
  void note(Serializable value);
}
