package io.tenon.jobs.vector;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A vector of primitives, whose arrays kernels read and write directly. */
public abstract class FlatVector extends Vector {
  public boolean[] nulls = new boolean[0];

  FlatVector(ValueType type) {
    super(type);
  }

  /** An empty vector for {@code type}, if that has a primitive form. */
  public static @Nullable FlatVector of(ValueType type) {
    return switch (type.kind()) {
      case BOOLEAN, INT, LONG, DECIMAL, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          new LongVector(type);
      case FLOAT, DOUBLE -> new DoubleVector(type);
      case TEXT, BYTES -> new BytesVector(type);
      default -> null;
    };
  }

  /** Makes room for these positions. Earlier values stay. */
  public final void reserve(int[] rows, int count) {
    int capacity = Batch.capacityFor(rows, count);
    if (nulls.length < capacity) {
      nulls = Arrays.copyOf(nulls, capacity);
      grow(capacity);
    }
  }

  @Override
  public final boolean isNull(int row) {
    return nulls[row];
  }

  @Override
  public final int retainPresent(int[] rows, int count, int[] kept) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      kept[found] = row;
      found += nulls[row] ? 0 : 1;
    }
    return found;
  }

  abstract void grow(int capacity);

  /** Takes these rows of a vector of the same class. */
  abstract void copy(FlatVector other, int[] rows, int count);

  /** Takes the Avro value at the cursor, and tells whether it has this form. */
  abstract boolean decode(int row, ByteCursor in);

  /** Takes a boxed value, and tells whether it has this form. */
  abstract boolean unbox(int row, Object value);
}
