package io.tenon.jobs.row;

import java.io.IOException;

/** Takes rows one at a time. A row is valid only during the call. */
public interface RowConsumer {
  void accept(Row row) throws IOException;

  /** Called after the last row, unless the task failed. */
  default void finish() throws IOException {}
}
