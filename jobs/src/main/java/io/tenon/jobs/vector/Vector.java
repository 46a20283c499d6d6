package io.tenon.jobs.vector;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.row.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column's values, by their position in a {@link Batch}. For one thread. */
public abstract class Vector {
  private final ValueType type;
  private final ByteSink scratch = new ByteSink(0);
  final ByteCursor cursor = new ByteCursor();
  private @Nullable ValueCodec codec;

  Vector(ValueType type) {
    this.type = type;
  }

  public final ValueType type() {
    return type;
  }

  public abstract boolean isNull(int row);

  /** The value, boxed in the class that its {@link Kind} names. */
  public abstract @Nullable Object get(int row);

  /** Whether a condition is true, and so neither false nor null. */
  public boolean isTrue(int row) {
    return Boolean.TRUE.equals(get(row));
  }

  /** Lists in {@code kept}, which may be {@code rows}, those that are not null, and counts them. */
  public int retainPresent(int[] rows, int count, int[] kept) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      kept[found] = row;
      found += isNull(row) ? 0 : 1;
    }
    return found;
  }

  /** The same for the rows in which a condition is true. */
  public int retainTrue(int[] rows, int count, int[] kept) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      kept[found] = row;
      found += isTrue(row) ? 1 : 0;
    }
    return found;
  }

  /**
   * These rows as a {@link LongVector}, {@link DoubleVector} or {@link BytesVector}. Where the type
   * or one of the values has no such form, as a decimal beyond a long has not, it is this vector.
   */
  public Vector flat(int[] rows, int count) {
    return this;
  }

  /**
   * Shifts the stored bytes of {@code rows[i]} into {@code codes[i]}, which starts as 1. A code
   * that has no room for them, or a value with no bytes at hand, gives 0. Rows with the same other
   * code are equal.
   */
  public void appendShortBytes(int[] rows, int count, long[] codes) {
    Arrays.fill(codes, 0, count, 0);
  }

  /** A code with one more byte, or 0. */
  static long shiftIn(long code, int next) {
    return code == 0 || code >>> (Long.SIZE - Byte.SIZE) != 0
        ? 0
        : (code << Byte.SIZE) | (next & 0xFF);
  }

  /** A code with a union's branch, if there is one. */
  static long shiftInBranch(long code, int branch) {
    return branch < 0 ? code : shiftIn(code, branch << 1);
  }

  /** Appends a value as Avro encodes {@link #type}. One that the type cannot hold fails the run. */
  public void write(int row, ByteSink out) {
    if (isNull(row)) {
      if (type.nullBranch() >= 0) {
        out.writeLong(type.nullBranch());
      }
      return;
    }
    if (type.valueBranch() >= 0) {
      out.writeLong(type.valueBranch());
    }
    writeValue(row, out);
  }

  /** A cursor at the value's Avro bytes, after any union branch, or null for a null. */
  public @Nullable ByteCursor valueAt(int row) {
    if (isNull(row)) {
      return null;
    }
    scratch.clear();
    writeValue(row, scratch);
    return cursor.at(scratch.array(), 0);
  }

  /** Appends a value that is not null, with no union branch before it. */
  void writeValue(int row, ByteSink out) {
    valueCodec().write(get(row), out);
  }

  /** The codec of the values that are not null. */
  final ValueCodec valueCodec() {
    if (codec == null) {
      codec = new ValueCodec(type.value());
    }
    return codec;
  }
}
