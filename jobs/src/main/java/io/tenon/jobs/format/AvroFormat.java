package io.tenon.jobs.format;

import io.tenon.jobs.table.BlockReader;
import io.tenon.jobs.table.ContainerFile;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.Limits;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.EncodedRows;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Avro container files. A batch is a stretch of one block, whose rows are walked and left encoded.
 */
final class AvroFormat implements FileFormat {
  @Override
  public Schema inspect(OpenFile file) throws IOException {
    return ContainerFile.open(file.file(), file.source()).schema();
  }

  @Override
  public BatchReader open(OpenFile file, FileRange range, Scan scan) throws IOException {
    ContainerFile container = ContainerFile.open(file.file(), file.source());
    return new Reader(
        new BlockReader(container, range.start(), range.length(), scan.schema()), scan.schema());
  }

  private static final class Reader implements BatchReader {
    private final BlockReader blocks;
    private final EncodedRows rows;
    private final Batch batch;
    private int position;
    private int left;

    Reader(BlockReader blocks, Schema schema) {
      this.blocks = blocks;
      rows = new EncodedRows(schema);
      batch = rows.newBatch();
    }

    @Override
    public @Nullable Batch next() throws IOException {
      if (left == 0) {
        if (!blocks.next()) {
          return null;
        }
        position = blocks.start();
        left = blocks.rows();
      }
      int count = Math.min(left, rows.capacity());
      rows.reset(blocks.array(), count);
      try {
        walk(count);
      } catch (IndexOutOfBoundsException e) {
        throw blocks.misshapen(e);
      } catch (StackOverflowError e) {
        throw blocks.tooDeep(e);
      }
      left -= count;
      if (left == 0 && position != blocks.end()) {
        throw blocks.misshapen(null);
      }
      return batch.selectFirst(count);
    }

    @Override
    public long position() {
      return blocks.position();
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }

    private void walk(int count) {
      int at = position;
      int blockEnd = blocks.end();
      for (int row = 0; row < count; row++) {
        int end = rows.walk(row, at);
        if (end > blockEnd || end < at) {
          throw blocks.misshapen(null);
        }
        if (end - at > Limits.ROW_BYTES) {
          throw Limits.rowTooLarge(blocks.name());
        }
        at = end;
      }
      position = at;
    }
  }
}
