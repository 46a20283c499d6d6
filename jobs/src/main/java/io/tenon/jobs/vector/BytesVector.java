package io.tenon.jobs.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.row.Words;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Text in UTF-8, or bytes, as slices of arrays that belong to someone else. */
public final class BytesVector extends FlatVector {
  public byte[][] arrays = new byte[0][];
  public int[] starts = new int[0];
  public int[] ends = new int[0];
  private final boolean sized;

  BytesVector(ValueType type) {
    super(type);
    Schema.Type stored = type.value().getType();
    sized = stored == Schema.Type.STRING || stored == Schema.Type.BYTES;
  }

  @Override
  public @Nullable Object get(int row) {
    if (nulls[row]) {
      return null;
    }
    return type().kind() == Kind.TEXT
        ? new String(arrays[row], starts[row], ends[row] - starts[row], UTF_8)
        : Arrays.copyOfRange(arrays[row], starts[row], ends[row]);
  }

  @Override
  public void appendShortBytes(int[] rows, int count, long[] codes) {
    int nullBranch = type().nullBranch();
    int valueBranch = type().valueBranch();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int length = ends[row] - starts[row];
      if (nulls[row]) {
        codes[i] = nullBranch < 0 ? 0 : shiftInBranch(codes[i], nullBranch);
      } else if (!sized || length >= Long.BYTES) {
        codes[i] = 0;
      } else {
        long code = shiftIn(shiftInBranch(codes[i], valueBranch), length << 1);
        for (int at = starts[row]; at < ends[row]; at++) {
          code = shiftIn(code, arrays[row][at]);
        }
        codes[i] = code;
      }
    }
  }

  /** Orders as unsigned bytes, which for UTF-8 is by code point. */
  public int compare(int row, byte[] other, int start, int end) {
    int length = ends[row] - starts[row];
    // The first word settles most, with no call.
    long own = Words.prefix(arrays[row], starts[row], length);
    long others = Words.prefix(other, start, end - start);
    if (own != others) {
      return Long.compareUnsigned(own, others);
    }
    return length <= Long.BYTES || end - start <= Long.BYTES
        ? length - (end - start)
        : Arrays.compareUnsigned(arrays[row], starts[row], ends[row], other, start, end);
  }

  @Override
  void copy(FlatVector other, int[] rows, int count) {
    BytesVector from = (BytesVector) other;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      nulls[row] = from.nulls[row];
      set(row, from.arrays[row], from.starts[row], from.ends[row]);
    }
  }

  @Override
  void grow(int capacity) {
    arrays = Arrays.copyOf(arrays, capacity);
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
  }

  @Override
  void writeValue(int row, ByteSink out) {
    if (sized) {
      out.writeSized(arrays[row], starts[row], ends[row] - starts[row]);
    } else {
      super.writeValue(row, out);
    }
  }

  /** Of an enum or a UUID, the stored bytes are not its text. */
  @Override
  boolean decode(int row, ByteCursor in) {
    if (sized) {
      int length = in.readInt();
      set(row, in.array(), in.position(), in.position() + length);
    }
    return sized;
  }

  @Override
  boolean unbox(int row, Object value) {
    byte[] bytes = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    set(row, bytes, 0, bytes.length);
    return true;
  }

  public void set(int row, byte[] array, int start, int end) {
    arrays[row] = array;
    starts[row] = start;
    ends[row] = end;
  }
}
