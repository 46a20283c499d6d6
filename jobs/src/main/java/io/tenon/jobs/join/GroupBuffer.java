package io.tenon.jobs.join;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.shuffle.SpillFile;
import io.tenon.jobs.shuffle.Workspace;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The right rows of one key in a reducer: in memory while they fit, and on disk beyond that. */
final class GroupBuffer implements Candidates {
  private static final long MOST_IN_MEMORY = 256L << 20;

  private final Workspace workspace;
  private final long limit;
  private final ByteSink held = new ByteSink();
  private final AdjacentRows heldRows;
  private final Row spilledRow;
  private long heldCount;
  private @Nullable SpillFile spilled;

  GroupBuffer(Schema schema, Workspace workspace) {
    this.workspace = workspace;
    limit = Math.min(MOST_IN_MEMORY, workspace.memory() / 8);
    heldRows = new AdjacentRows(schema);
    spilledRow = new Row(schema);
  }

  void clear() throws IOException {
    held.clear();
    heldCount = 0;
    if (spilled != null) {
      spilled.close();
      spilled = null;
    }
  }

  void add(byte[] bytes, int start, int length) throws IOException {
    if (held.length() <= limit) {
      held.write(bytes, start, length);
      heldCount++;
      return;
    }
    if (spilled == null) {
      spilled = new SpillFile(workspace);
    }
    spilled.append(bytes, start, length);
  }

  /** Moves to before the first row. Nothing can be added afterwards, until it is cleared. */
  GroupBuffer rewind() throws IOException {
    heldRows.of(held.array(), heldCount);
    if (spilled != null) {
      spilled.rewind();
    }
    return this;
  }

  @Override
  public @Nullable Row next() throws IOException {
    Row row = heldRows.next();
    return row == null && spilled != null && spilled.next()
        ? spilledRow.at(spilled.array(), spilled.start())
        : row;
  }
}
