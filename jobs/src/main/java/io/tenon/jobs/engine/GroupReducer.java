package io.tenon.jobs.engine;

import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;
import java.io.Serializable;

/** The reduce side of a stage. It is serialized into the job, and run once a task. */
public interface GroupReducer extends Serializable {
  void reduce(SortedRecords records, Task task) throws IOException;
}
