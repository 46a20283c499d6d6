package io.tenon.jobs.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.row.ByteSink;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * An open Avro container file: its header, and the framing of its blocks. Avro's own reader is not
 * used because it takes a cut-off file, or an empty block, for the end of the rows.
 */
public final class ContainerFile implements Closeable {
  static final int SYNC_BYTES = 16;
  static final String MAGIC = "Obj\1";
  static final String SCHEMA_KEY = "avro.schema";
  static final String CODEC_KEY = "avro.codec";

  private static final int BUFFER_BYTES = 1 << 13;

  private final TableFile file;
  private final FSDataInputStream source;
  private final byte[] sync = new byte[SYNC_BYTES];
  private final byte[] marker = new byte[SYNC_BYTES];
  private final Schema schema;
  private final Codec codec;
  private final Optional<JulianCalendar> calendar;
  private DataInputStream in;
  private long position;

  private ContainerFile(TableFile file, FSDataInputStream source) throws IOException {
    this.file = file;
    this.source = source;
    in = buffered(source);
    Map<String, String> metadata = readHeader();
    String schemaText = metadata.get(SCHEMA_KEY);
    if (schemaText == null) {
      throw damaged("its header has no schema", null);
    }
    schema = SchemaText.parseStored(schemaText, name());
    // What a manifest names was taken in when it was published.
    Optional<String> invalid = file.rows() < 0 ? InvalidTypes.in(schema) : Optional.empty();
    if (invalid.isPresent()) {
      throw new RunFailedException(name() + " cannot be read: " + invalid.get() + ".");
    }
    try {
      calendar = JulianCalendar.of(metadata);
    } catch (DateTimeException e) {
      throw new RunFailedException(
          name()
              + " names an unknown time zone in "
              + JulianCalendar.ZONE_KEY
              + ": "
              + e.getMessage(),
          e);
    }
    String codecName = metadata.getOrDefault(CODEC_KEY, Codec.NULL.label());
    codec =
        Codec.named(codecName)
            .orElseThrow(
                () ->
                    new RunFailedException(
                        String.format(
                            "%s uses the codec '%s'. Tenon reads %s.",
                            Locations.show(file.path()), codecName, Codec.labels())));
    codec.requireLoaded();
  }

  /** Reads the header of a file that is open at its start. */
  public static ContainerFile open(TableFile file, FSDataInputStream source) throws IOException {
    return new ContainerFile(file, source);
  }

  public Schema schema() {
    return schema;
  }

  /** The calendar of its dates and timestamps, unless that is Avro's own. */
  Optional<JulianCalendar> calendar() {
    return calendar;
  }

  Codec codec() {
    return codec;
  }

  String name() {
    return Locations.show(file.path());
  }

  /** Whether another block follows, and the marker that opens it begins before {@code end}. */
  boolean hasBlockBefore(long end) {
    return position < file.bytes() && position - SYNC_BYTES < end;
  }

  /**
   * Moves past the first marker that begins at {@code start} or later, looking up to {@code end}.
   */
  void skipTo(long start, long end) throws IOException {
    if (start <= position - SYNC_BYTES) {
      return;
    }
    byte[] window = new byte[BUFFER_BYTES];
    // Windows overlap, so that a marker on the edge of one is whole in the next.
    for (long from = start;
        from < end && from + SYNC_BYTES < file.bytes();
        from += window.length - SYNC_BYTES + 1) {
      int size = (int) Math.min(window.length, file.bytes() - from);
      seek(from);
      read(window, 0, size);
      int found = markerIn(window, size);
      if (found >= 0) {
        seek(from + found + SYNC_BYTES);
        return;
      }
    }
    position = file.bytes();
  }

  private int markerIn(byte[] window, int size) {
    for (int at = 0; at + SYNC_BYTES <= size; at++) {
      if (window[at] == sync[0]
          && Arrays.equals(window, at, at + SYNC_BYTES, sync, 0, SYNC_BYTES)) {
        return at;
      }
    }
    return -1;
  }

  private void seek(long target) throws IOException {
    source.seek(target);
    in = buffered(source);
    position = target;
  }

  /** Reads the next block, as it is stored, into {@code block}, and returns its number of rows. */
  int readBlock(ByteSink block) throws IOException {
    long rows = readLong();
    int size = readSize();
    if (rows < 0 || rows > Integer.MAX_VALUE) {
      throw damaged("a block claims " + rows + " rows", null);
    }
    if (size > Limits.BLOCK_BYTES) {
      throw blockTooLarge();
    }
    block.clear();
    block.extend(size);
    read(block.array(), 0, size);
    read(marker, 0, SYNC_BYTES);
    if (!Arrays.equals(marker, sync)) {
      throw damaged("a block does not end with the file's marker", null);
    }
    return (int) rows;
  }

  RunFailedException blockTooLarge() {
    return new RunFailedException(
        String.format(
            "%s has a block of rows that is larger than the limit of %s MB. Write it with a smaller"
                + " sync interval.",
            name(), Limits.BLOCK_BYTES >> 20));
  }

  RunFailedException damaged(String fault, @Nullable Throwable cause) {
    return new RunFailedException(
        name() + " is damaged near byte " + position + ": " + fault + ". Replace the file.", cause);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private Map<String, String> readHeader() throws IOException {
    byte[] magic = in.readNBytes(MAGIC.length());
    position = magic.length;
    if (!Arrays.equals(magic, MAGIC.getBytes(UTF_8))) {
      throw new RunFailedException(
          name()
              + " is not an Avro, Parquet or ORC file. Text files are loaded with tenon ingest.");
    }
    Map<String, String> metadata = new HashMap<>();
    for (long count = readLong(); count != 0; count = readLong()) {
      if (count < 0) {
        readLong(); // A negative count is followed by the entries' size in bytes.
      }
      for (long i = Math.abs(count); i > 0; i--) {
        metadata.put(readText(), readText());
      }
    }
    read(sync, 0, SYNC_BYTES);
    return metadata;
  }

  private String readText() throws IOException {
    byte[] bytes = new byte[readSize()];
    read(bytes, 0, bytes.length);
    return new String(bytes, UTF_8);
  }

  private int readSize() throws IOException {
    long size = readLong();
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw damaged("it claims a length of " + size, null);
    }
    if (size > file.bytes() - position) {
      throw damaged("it is cut short", null);
    }
    return (int) size;
  }

  private long readLong() throws IOException {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      read(marker, 0, 1);
      zigzag |= (long) (marker[0] & 0x7F) << shift;
      if (marker[0] >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw damaged("a number has no end", null);
  }

  private void read(byte[] target, int start, int count) throws IOException {
    try {
      in.readFully(target, start, count);
    } catch (EOFException e) {
      throw damaged("it is cut short", e);
    } catch (ChecksumException e) {
      throw damaged("its checksum is wrong", e);
    }
    position += count;
  }

  /** Reads of whole blocks are larger than this buffer, and so go around it. */
  private static DataInputStream buffered(InputStream source) {
    return new DataInputStream(new BufferedInputStream(source, BUFFER_BYTES));
  }

  long position() {
    return position;
  }
}
