package io.tenon.jobs.vector;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One column of {@link EncodedRows}. It decodes only the values that are asked for, once each. */
final class EncodedVector extends Vector {
  final EncodedRows rows;
  final int slot;
  final int endSlot;

  /**
   * The union branch that the stored bytes lack, where a join has made the column nullable, or -1.
   */
  final int addedBranch;

  private final boolean alwaysNull;
  private final boolean inUnion;
  private final int storedNullBranch;
  private @Nullable FlatVector flat;
  private int[] decodedIn = new int[0];

  EncodedVector(EncodedRows rows, int slot, int endSlot, Schema stored, Schema declared) {
    super(ValueType.of(declared));
    this.rows = rows;
    this.slot = slot;
    this.endSlot = endSlot;
    alwaysNull = type().kind() == Kind.NULL;
    inUnion = stored.isUnion();
    storedNullBranch = inUnion ? type().nullBranch() : -1;
    addedBranch = inUnion ? -1 : type().valueBranch();
  }

  @Override
  public boolean isNull(int row) {
    return valueAt(row) == null;
  }

  @Override
  public @Nullable ByteCursor valueAt(int row) {
    int start = alwaysNull ? EncodedRows.ABSENT : rows.offset(row, slot);
    if (start == EncodedRows.ABSENT) {
      return null;
    }
    cursor.at(rows.bytes(), start);
    return inUnion && cursor.readInt() == storedNullBranch ? null : cursor;
  }

  @Override
  public @Nullable Object get(int row) {
    ByteCursor value = valueAt(row);
    if (value == null) {
      return null;
    }
    // The value of a mixed union starts with its branch.
    boolean mixed = type().kind() == Kind.MIXED;
    return valueCodec().read(mixed ? value.at(rows.bytes(), rows.offset(row, slot)) : value);
  }

  @Override
  public Vector flat(int[] selected, int count) {
    if (flat == null) {
      flat = FlatVector.of(type());
    }
    FlatVector target = flat;
    if (target == null) {
      return this;
    }
    target.reserve(selected, count);
    if (decodedIn.length < target.nulls.length) {
      decodedIn = new int[target.nulls.length];
    }
    int generation = rows.generation();
    if (!alwaysNull
        && !inUnion
        && addedBranch < 0
        && target instanceof LongVector longs
        && longs.isVarint()) {
      decodeVarints(selected, count, longs);
      return longs;
    }
    for (int i = 0; i < count; i++) {
      int row = selected[i];
      if (decodedIn[row] != generation) {
        ByteCursor value = valueAt(row);
        target.nulls[row] = value == null;
        if (value != null && !target.decode(row, value)) {
          return this;
        }
        decodedIn[row] = generation;
      }
    }
    return target;
  }

  @Override
  public void write(int row, ByteSink out) {
    int start = rows.offset(row, slot);
    if (start == EncodedRows.ABSENT) {
      super.write(row, out);
      return;
    }
    if (addedBranch >= 0) {
      out.writeLong(addedBranch);
    }
    out.write(rows.bytes(), start, rows.offset(row, endSlot) - start);
  }

  /** Reading one again costs less than noting that it was read. */
  private void decodeVarints(int[] selected, int count, LongVector target) {
    ByteCursor in = new ByteCursor();
    byte[] bytes = rows.bytes();
    for (int i = 0; i < count; i++) {
      int row = selected[i];
      target.nulls[row] = false;
      target.values[row] = in.at(bytes, rows.offset(row, slot)).readLong();
    }
  }

  @Override
  public void appendShortBytes(int[] selected, int count, long[] codes) {
    byte[] bytes = rows.bytes();
    for (int i = 0; i < count; i++) {
      int start = rows.offset(selected[i], slot);
      int end = rows.offset(selected[i], endSlot);
      long code = shiftInBranch(codes[i], addedBranch);
      if (start == EncodedRows.ABSENT
          || Byte.SIZE * (long) (end - start) >= Long.numberOfLeadingZeros(code)
          || code == 0) {
        code = 0;
      } else {
        for (int at = start; at < end; at++) {
          code = (code << Byte.SIZE) | (bytes[at] & 0xFF);
        }
      }
      codes[i] = code;
    }
  }
}
