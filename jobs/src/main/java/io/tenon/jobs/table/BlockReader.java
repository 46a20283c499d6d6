package io.tenon.jobs.table;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range of an Avro file a block at a time, as row bytes in the table's schema. A block
 * belongs to the range in which the marker before it begins.
 */
public final class BlockReader implements Closeable {
  private final ContainerFile container;
  private final long rangeEnd;
  private final @Nullable Conversion conversion;
  private final ByteSink stored = new ByteSink();
  private final ByteSink unpacked = new ByteSink();
  private final ByteSink converted = new ByteSink();
  private ByteSink block = stored;
  private int rows;

  /** Closing the reader closes the container. */
  public BlockReader(ContainerFile container, long start, long length, Schema tableSchema)
      throws IOException {
    this.container = container;
    rangeEnd = start + length;
    try {
      conversion = Conversions.of(container, tableSchema);
    } catch (SchemaConflict e) {
      throw new RunFailedException(
          container.name() + " does not fit its table's schema: " + e.getMessage(), e);
    }
    container.skipTo(start, rangeEnd);
  }

  /** Moves to the next block that has rows. The arrays of earlier blocks are overwritten. */
  public boolean next() throws IOException {
    while (container.hasBlockBefore(rangeEnd)) {
      rows = container.readBlock(stored);
      if (rows > 0 || stored.length() > 0) {
        unpack();
      }
      if (rows > 0) {
        if (conversion != null) {
          convert(conversion);
        }
        return true;
      }
      if (stored.length() > 0 && block.length() > 0) {
        throw misshapen(null);
      }
    }
    return false;
  }

  /** Where in the file the current block ends. */
  public long position() {
    return container.position();
  }

  public byte[] array() {
    return block.array();
  }

  public int start() {
    return 0;
  }

  public int end() {
    return block.length();
  }

  public int rows() {
    return rows;
  }

  /** The failure for a block whose rows do not end exactly where it does. */
  public RunFailedException misshapen(@Nullable Throwable cause) {
    return container.damaged("a block does not hold the " + rows + " rows that it claims", cause);
  }

  /** The failure for a row of a recursive type that the stack cannot follow to its end. */
  public RunFailedException tooDeep(StackOverflowError cause) {
    return new RunFailedException(
        "A row of " + name() + " is nested too deeply to read: thousands of levels", cause);
  }

  public String name() {
    return container.name();
  }

  @Override
  public void close() throws IOException {
    container.close();
  }

  private void unpack() {
    block = stored;
    if (container.codec() != Codec.NULL) {
      try {
        container.codec().decompress(stored.array(), stored.length(), unpacked);
      } catch (Codec.TooLarge e) {
        throw container.blockTooLarge();
      } catch (IOException | RuntimeException e) {
        throw container.damaged("a block cannot be unpacked (" + e.getMessage() + ")", e);
      }
      block = unpacked;
    }
  }

  private void convert(Conversion rowConversion) {
    ByteCursor in = new ByteCursor().at(block.array(), 0);
    converted.clear();
    try {
      for (int row = 0; row < rows && in.position() <= block.length(); row++) {
        rowConversion.convert(in, converted);
      }
    } catch (RunFailedException e) {
      throw new RunFailedException(
          container.name() + " does not fit its table's schema: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw misshapen(e);
    } catch (StackOverflowError e) {
      throw tooDeep(e);
    }
    if (in.position() != block.length()) {
      throw misshapen(null);
    }
    block = converted;
  }
}
