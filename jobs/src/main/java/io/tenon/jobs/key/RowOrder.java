package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.ValueType;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Orders whole rows column by column: by value with nulls last where a column can be a key, else by
 * its bytes. Rows that are still equal, such as 0.0 and -0.0, are ordered by their bytes.
 */
public final class RowOrder {
  private final Row left;
  private final Row right;
  private final @Nullable KeyEncoder[] encoders;
  private final ByteSink leftKey = new ByteSink();
  private final ByteSink rightKey = new ByteSink();

  public RowOrder(Schema schema) {
    left = new Row(schema);
    right = new Row(schema);
    encoders = new KeyEncoder[schema.getFields().size()];
    for (Schema.Field column : schema.getFields()) {
      if (ValueType.of(column.schema()).kind().isComparable()) {
        encoders[column.pos()] = new KeyEncoder(schema, List.of(KeyColumn.of(column)));
      }
    }
  }

  public int compare(byte[] a, int startA, byte[] b, int startB) {
    left.at(a, startA);
    right.at(b, startB);
    for (int column = 0; column < encoders.length; column++) {
      int order =
          Arrays.compareUnsigned(
              a, left.start(column), left.end(column), b, right.start(column), right.end(column));
      KeyEncoder encoder = encoders[column];
      if (order != 0 && encoder != null) {
        order = compareValues(encoder);
      }
      if (order != 0) {
        return order;
      }
    }
    return Arrays.compareUnsigned(a, startA, left.end(), b, startB, right.end());
  }

  private int compareValues(KeyEncoder encoder) {
    leftKey.clear();
    rightKey.clear();
    encoder.encode(left, leftKey);
    encoder.encode(right, rightKey);
    return Arrays.compareUnsigned(
        leftKey.array(), 0, leftKey.length(), rightKey.array(), 0, rightKey.length());
  }
}
