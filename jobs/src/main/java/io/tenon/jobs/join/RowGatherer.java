package io.tenon.jobs.join;

import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableScan;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads one side in the driver, as it would lie in a mapper's memory, until it proves too large.
 */
final class RowGatherer implements RowConsumer {
  private final SideReader reader;
  private final @Nullable KeyTable seen;
  private final ByteSink narrowed = new ByteSink();
  private final CacheFile file = new CacheFile();
  private long rows;
  private boolean whole;

  private RowGatherer(JoinSpec spec, Side side) {
    reader = new SideReader(spec.side(side));
    seen = spec.needsOnlyRightKeys() ? new KeyTable() : null;
  }

  static RowGatherer gather(
      Configuration configuration, JoinSpec spec, Side side, Table table, long limit)
      throws IOException {
    RowGatherer gatherer = new RowGatherer(spec, side);
    gatherer.whole =
        TableScan.forEachWhile(
                configuration, table, () -> gatherer.file.memory() <= limit, gatherer)
            && gatherer.file.memory() <= limit;
    return gatherer;
  }

  @Override
  public void accept(Row row) {
    rows++;
    if (reader.passes(row) && reader.encodeKey(row) && isWanted(reader.key)) {
      narrowed.clear();
      reader.narrow(row, narrowed);
      file.add(reader.key, narrowed);
    }
  }

  /** Whether the whole side was read within the limit. */
  boolean fits() {
    return whole;
  }

  CacheFile file() {
    return file;
  }

  long rowsRead() {
    return rows;
  }

  long rowsFiltered() {
    return reader.filtered();
  }

  private boolean isWanted(ByteSink key) {
    return seen == null || seen.size() == seen.add(key.array(), 0, key.length());
  }
}
