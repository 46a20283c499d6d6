package io.tenon.jobs.join;

import io.tenon.jobs.engine.GroupReducer;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;

/** Joins group by group: holds a key's right rows, and streams its left rows past them. */
record JoinReducer(JoinSpec spec) implements GroupReducer {
  @Override
  public void reduce(SortedRecords records, Task task) throws IOException {
    JoinOutput output = new JoinOutput(spec, task);
    GroupBuffer rights = new GroupBuffer(spec.right().carried(), task);
    Row left = new Row(spec.left().carried());
    boolean keepsRights = spec.type().keepsUnmatched(Side.RIGHT);
    boolean rightsUnmatched = false;
    while (records.next()) {
      if (records.startsGroup()) {
        if (rightsUnmatched) {
          writeUnmatched(rights, output);
        }
        rights.clear();
      }
      byte[] bytes = records.array();
      int tag = bytes[records.valueStart() - 1];
      rightsUnmatched = keepsRights && tag == Tag.RIGHT;
      switch (tag) {
        case Tag.LEFT ->
            output.meet(
                Side.LEFT,
                left.at(bytes, records.valueStart(), records.valueLength()),
                rights.rewind());
        case Tag.LEFT_COPY ->
            output.pair(
                Side.LEFT,
                left.at(bytes, records.valueStart(), records.valueLength()),
                rights.rewind());
        default -> rights.add(bytes, records.valueStart(), records.valueLength());
      }
    }
    if (rightsUnmatched) {
      writeUnmatched(rights, output);
    }
    output.finish(0);
  }

  private static void writeUnmatched(GroupBuffer rights, JoinOutput output) throws IOException {
    rights.rewind();
    for (Row right = rights.next(); right != null; right = rights.next()) {
      output.unmatched(Side.RIGHT, right);
    }
  }
}
