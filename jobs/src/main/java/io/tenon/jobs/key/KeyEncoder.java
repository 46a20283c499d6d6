package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.vector.Batch;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Writes some columns of a row as a key. Keys compare as unsigned bytes the way their values do in
 * SQL, and no key is a prefix of another. Values that are equal have equal keys whatever their Avro
 * types, so each side of a join, and an HBase load, encodes without knowing the other. The
 * exception is a {@link DecimalCast}, which the key's column must ask for.
 *
 * <p>The bytes are stored as HBase row keys: changing them needs a new stored format version.
 */
public final class KeyEncoder {
  // Every value starts with a byte between these two, also when inverted for a descending column.
  private static final int NULL_FIRST = 0x00;
  private static final int NULL_LAST = 0xFF;

  private final KeyColumn[] columns;
  private final ValueEncoder[] encoders;

  public KeyEncoder(Schema schema, List<KeyColumn> columns) {
    this.columns = columns.toArray(KeyColumn[]::new);
    encoders =
        columns.stream()
            .map(
                column ->
                    new ValueEncoder(
                        ValueType.of(schema.getFields().get(column.position()).schema()),
                        column.castTo()))
            .toArray(ValueEncoder[]::new);
  }

  /** Appends the row's key, and tells whether it is free of nulls. */
  public boolean encode(Row row, ByteSink out) {
    boolean complete = true;
    for (int i = 0; i < columns.length; i++) {
      int start = out.length();
      complete &=
          finish(
              columns[i], encoders[i].encode(row.cursor(columns[i].position()), out), start, out);
    }
    return complete;
  }

  /** The same for one row of a batch. */
  public boolean encode(Batch batch, int row, ByteSink out) {
    boolean complete = true;
    for (int i = 0; i < columns.length; i++) {
      int start = out.length();
      boolean present = encoders[i].encode(batch.column(columns[i].position()), row, out);
      complete &= finish(columns[i], present, start, out);
    }
    return complete;
  }

  /** Gives a null its byte, or a value its direction. Returns {@code present}. */
  private static boolean finish(KeyColumn column, boolean present, int start, ByteSink out) {
    if (!present) {
      out.writeByte(column.nullsFirst() ? NULL_FIRST : NULL_LAST);
    } else if (column.descending()) {
      invert(out, start);
    }
    return present;
  }

  /** Whether values of these two types can be compared with each other. */
  public static boolean areComparable(ValueType left, ValueType right) {
    Kind a = left.kind();
    Kind b = right.kind();
    return a.isComparable()
        && b.isComparable()
        && (a == b || (a.isNumber() && b.isNumber()) || a == Kind.NULL || b == Kind.NULL);
  }

  static void invert(ByteSink out, int start) {
    byte[] bytes = out.array();
    for (int at = start; at < out.length(); at++) {
      bytes[at] = (byte) ~bytes[at];
    }
  }
}
