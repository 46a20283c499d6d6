package io.tenon.jobs.format;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.Limits;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What reading Parquet and ORC has in common: only the columns and the groups of rows that a scan
 * needs.
 */
record ColumnarFormat(Opener opener) implements FileFormat {
  /** A batch of large rows is shorter, to stay about this size. */
  private static final long BATCH_BYTES = 4 << 20;

  /**
   * Reads a file's footer. The {@code table} is the schema in which it will be read, if that is
   * known.
   */
  interface Opener {
    ColumnarFile open(OpenFile file, @Nullable Schema table) throws IOException;
  }

  @Override
  public Schema inspect(OpenFile file) throws IOException {
    try (ColumnarFile columns = opener.open(file, null)) {
      return Limits.requireReadable(columns.writtenAs().orElse(columns.schema()), file.name());
    } catch (IOException | RuntimeException e) {
      throw file.damaged(e);
    }
  }

  @Override
  public BatchReader open(OpenFile file, FileRange range, Scan scan) throws IOException {
    try {
      return new Reader(file, opener.open(file, scan.schema()), range, scan);
    } catch (IOException | RuntimeException e) {
      throw file.damaged(e);
    }
  }

  private static final class Reader implements BatchReader {
    private final OpenFile source;
    private final ColumnarFile file;
    private final FileRange range;
    private final Scan scan;
    private final Map<Integer, ColumnVectors> columns = new TreeMap<>();
    private final Batch batch;
    private final long rowsInRange;
    private int group = -1;
    private long given;
    private long left;
    private long skipped;

    Reader(OpenFile source, ColumnarFile file, FileRange range, Scan scan) {
      this.source = source;
      this.file = file;
      this.range = range;
      this.scan = scan;
      batch = new Batch(scan.schema().getFields().size());
      rowsInRange =
          file.groups().stream().filter(this::isInRange).mapToLong(ColumnarFile.Group::rows).sum();
      for (int position : scan.columns()) {
        columns.put(position, new ColumnVectors(file, scan.schema(), position));
      }
    }

    @Override
    public @Nullable Batch next() throws IOException {
      try {
        if (left == 0 && !startNextGroup()) {
          return null;
        }
        ColumnarFile.Group rows = file.groups().get(group);
        long fitting = Math.max(1, BATCH_BYTES / (1 + rows.bytes() / rows.rows()));
        int count = file.next((int) Math.min(Math.min(Batch.CAPACITY, fitting), left));
        for (Map.Entry<Integer, ColumnVectors> column : columns.entrySet()) {
          batch.setColumn(column.getKey(), column.getValue().next(count));
        }
        left -= count;
        given += count;
        if (left == 0) {
          file.end();
        }
        return batch.selectFirst(count);
      } catch (IOException | RuntimeException e) {
        throw source.damaged(e);
      }
    }

    /** A group's columns lie one after another, so this goes by its rows. */
    @Override
    public long position() {
      return range.start()
          + (long)
              ((double) range.length()
                  * (double) (given + skipped)
                  / (double) Math.max(1, rowsInRange));
    }

    @Override
    public long skipped() {
      return skipped;
    }

    @Override
    public void close() throws IOException {
      try (source) {
        file.close();
      }
    }

    private boolean startNextGroup() throws IOException {
      while (++group < file.groups().size()) {
        ColumnarFile.Group rows = file.groups().get(group);
        if (!isInRange(rows) || rows.rows() == 0) {
          continue;
        }
        if (rows.rows() < 0) {
          throw new IOException("a group claims " + rows.rows() + " rows");
        }
        if (mayMatch()) {
          file.start(
              group,
              columns.values().stream()
                  .flatMap(column -> column.source().stream())
                  .collect(Collectors.toSet()));
          left = rows.rows();
          return true;
        }
        skipped += rows.rows();
      }
      return false;
    }

    private boolean isInRange(ColumnarFile.Group rows) {
      // Whatever a footer claims, some range must take the group.
      long position = Math.max(0, Math.min(rows.position(), range.file().bytes() - 1));
      return position >= range.start() && position < range.start() + range.length();
    }

    private boolean mayMatch() throws IOException {
      for (Clause condition : scan.filter()) {
        Map<Integer, Statistics> known = new HashMap<>();
        for (int position : condition.expr().columns().keySet()) {
          ColumnVectors column = requireNonNull(columns.get(position));
          if (column.keepsValues()) {
            file.statistics(group, column.source().orElseThrow())
                .ifPresent(found -> known.put(position, found));
          }
        }
        if (!StatisticsFilter.mayMatch(condition, known)) {
          return false;
        }
      }
      return true;
    }
  }
}
