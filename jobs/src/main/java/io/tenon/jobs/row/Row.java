package io.tenon.jobs.row;

import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A movable view of one row in someone else's byte array. It knows where each column starts, and
 * decodes only what is asked for. The array is reused, so copy the bytes to keep a row.
 */
public final class Row {
  private final Schema schema;
  private final Skipper[] skippers;
  private final ValueCodec[] codecs;
  private final int[] offsets;
  private final ByteCursor cursor = new ByteCursor();
  private byte[] bytes = new byte[0];

  public Row(Schema schema) {
    this.schema = schema;
    List<Schema> types = Schemas.parts(schema);
    skippers = types.stream().map(Skipper::of).toArray(Skipper[]::new);
    codecs = types.stream().map(ValueCodec::new).toArray(ValueCodec[]::new);
    offsets = new int[types.size() + 1];
  }

  /** Moves this view to the row that starts at {@code source[start]}, and returns it. */
  public Row at(byte[] source, int start) {
    bytes = source;
    int position = start;
    for (int column = 0; column < skippers.length; column++) {
      offsets[column] = position;
      position = skippers[column].skip(source, position);
    }
    offsets[skippers.length] = position;
    return this;
  }

  public Schema schema() {
    return schema;
  }

  public byte[] array() {
    return bytes;
  }

  public int start() {
    return offsets[0];
  }

  /** Where a column starts. For the number of columns, that is where the row ends. */
  public int start(int column) {
    return offsets[column];
  }

  public int end() {
    return offsets[skippers.length];
  }

  public int end(int column) {
    return offsets[column + 1];
  }

  public int length() {
    return end() - start();
  }

  /** This view's own cursor, placed at a column. */
  public ByteCursor cursor(int column) {
    return cursor.at(bytes, offsets[column]);
  }

  public boolean isNull(int column) {
    ValueType type = codecs[column].type();
    return type.kind() == Kind.NULL
        || (type.nullBranch() >= 0 && cursor(column).readInt() == type.nullBranch());
  }

  /** A column's value, of the Java class that its {@link Kind} names. */
  public @Nullable Object value(int column) {
    return codecs[column].read(cursor(column));
  }

  /** Appends the bytes of the columns {@code from} up to, but without, {@code to}. */
  public void copy(int from, int to, ByteSink out) {
    out.write(bytes, offsets[from], offsets[to] - offsets[from]);
  }
}
