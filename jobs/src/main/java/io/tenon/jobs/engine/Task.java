package io.tenon.jobs.engine;

import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.shuffle.ShuffleWriter;
import io.tenon.jobs.table.Table;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** What the code in one map or reduce task attempt can reach. Only a committed attempt counts. */
public interface Task {
  Configuration configuration();

  /** This task's place among the stage's mappers, or among its reducers. */
  int number();

  /** The writer of this task's file for a channel. No file is made until there is a row. */
  RowWriter writer(Channel channel);

  /** Where a mapper sends records to the reducers. */
  ShuffleWriter shuffle();

  /** The table that the stage put in the DistributedCache under {@code name}, as local files. */
  Table cached(String name) throws IOException;

  /** Adds to a total of the stage. Call it once a task, not once a row. */
  void count(String name, long amount);

  /** Hands a small value to the driver. */
  void note(Serializable value);

  /** How many bytes this task may keep in memory for one purpose before it must spill. */
  long memory();

  /** A new, empty local file that is deleted when the task ends. */
  File spillFile() throws IOException;

  /** Closes {@code resource} when the task ends, however it ends. */
  <T extends Closeable> T closeAtEnd(T resource);

  /** Tells Hadoop that the task is alive, and ends it if the job was stopped. */
  void progress() throws IOException;
}
