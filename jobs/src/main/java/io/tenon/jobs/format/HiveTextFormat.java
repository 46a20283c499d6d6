package io.tenon.jobs.format;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.HiveText;
import io.tenon.jobs.table.Limits;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.RowBuffer;
import java.io.IOException;
import java.nio.charset.Charset;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/**
 * The files of a text table in Hive's metastore. A line belongs to the range in which it starts.
 */
record HiveTextFormat(Configuration configuration) implements FileFormat {
  @Override
  public Schema inspect(OpenFile file) {
    throw new IllegalStateException("The metastore has the columns of " + file.name());
  }

  @Override
  public BatchReader open(OpenFile file, FileRange range, Scan scan) throws IOException {
    try {
      return new Reader(file, range, scan, configuration);
    } catch (IOException e) {
      throw file.damaged(e);
    }
  }

  private static final class Reader implements BatchReader {
    private final OpenFile file;
    private final LineReader lines;
    private final HiveCells cells;
    private final Charset charset;
    private final RowBuffer rows;
    private final Text line = new Text();
    private final long end;
    private long position;

    Reader(OpenFile file, FileRange range, Scan scan, Configuration configuration)
        throws IOException {
      this.file = file;
      HiveText layout = requireNonNull(file.file().partition().text());
      Schema needed = Schemas.narrowed(scan.schema(), scan.columns()::contains);
      cells = new HiveCells(layout, needed);
      charset = Charset.forName(layout.charset());
      rows = new RowBuffer(needed);
      if (file.name().matches("(?is).*\\.(lzo|lzo_deflate|lz4)")) {
        throw file.unsupported("text in LZO or LZ4");
      }
      // The first range has all of a file whose lines cannot be found from the middle.
      boolean whole = PackedText.isCompressed(file.file()) || layout.headerLines() > 0;
      end = !whole ? range.start() + range.length() : range.start() == 0 ? Long.MAX_VALUE : 0;
      position = whole ? 0 : Math.max(0, range.start() - 1);
      file.seek(position);
      lines =
          new LineReader(
              PackedText.unpack(file, file.file(), file.file().bytes() - position, configuration));
      int skipped = whole ? layout.headerLines() : range.start() == 0 ? 0 : 1;
      for (int i = 0; i < skipped; i++) {
        position += lines.readLine(line, 0);
      }
    }

    @Override
    public @Nullable Batch next() throws IOException {
      try {
        while (!rows.isFull() && position < end) {
          int length = lines.readLine(line, Limits.ROW_BYTES + 1);
          if (length == 0) {
            break;
          }
          if (line.getLength() > Limits.ROW_BYTES) {
            throw Limits.rowTooLarge(file.name());
          }
          String text = new String(line.getBytes(), 0, line.getLength(), charset);
          cells.write(
              position == 0 && text.startsWith("\uFEFF") ? text.substring(1) : text, rows.buffer());
          rows.endRow();
          position += length;
        }
      } catch (IOException e) {
        throw file.damaged(e);
      }
      Batch batch = rows.drain();
      return batch.count() == 0 ? null : batch;
    }

    @Override
    public long position() throws IOException {
      return file.getPos();
    }

    @Override
    public void close() throws IOException {
      try (file) {
        lines.close();
      }
    }
  }
}
