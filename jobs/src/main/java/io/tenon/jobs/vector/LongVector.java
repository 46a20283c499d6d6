package io.tenon.jobs.vector;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.row.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Values as longs: whole numbers, booleans as 0 and 1, dates as days since 1970, and decimals,
 * times and timestamps as a count of their smallest unit.
 */
public final class LongVector extends FlatVector {
  /** The most digits that always fit a long. */
  public static final int MOST_DIGITS = 18;

  private static final int NANO_SCALE = 9;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(MOST_DIGITS + 1).toArray();

  public long[] values = new long[0];
  private final Kind kind;
  private final int scale;
  private final int fixedSize;

  public LongVector(ValueType type) {
    super(type);
    kind = type.kind();
    scale = scaleOf(type);
    fixedSize = type.value().getType() == Schema.Type.FIXED ? type.value().getFixedSize() : -1;
  }

  /** A value is its long divided by ten to this power. For times, that gives seconds. */
  public static int scaleOf(ValueType type) {
    return switch (type.kind()) {
      case DECIMAL -> type.scale();
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          Arrays.binarySearch(POWERS_OF_TEN, type.unitsPerSecond());
      default -> 0;
    };
  }

  /** These rows of any vector of ints or longs. */
  public static LongVector ofWholeNumbers(Vector numbers, int[] rows, int count) {
    if (numbers.flat(rows, count) instanceof LongVector flat) {
      return flat;
    }
    LongVector copy = new LongVector(numbers.type());
    copy.reserve(rows, count);
    for (int i = 0; i < count; i++) {
      Number value = (Number) numbers.get(rows[i]);
      copy.nulls[rows[i]] = value == null;
      copy.values[rows[i]] = value == null ? 0 : value.longValue();
    }
    return copy;
  }

  /** For an exponent of up to {@link #MOST_DIGITS}. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public int scale() {
    return scale;
  }

  /** Whether Avro stores each value as the long itself. */
  boolean isVarint() {
    return kind != Kind.DECIMAL && kind != Kind.BOOLEAN;
  }

  @Override
  public boolean isTrue(int row) {
    return !nulls[row] && values[row] != 0;
  }

  /** With no branch, which would be mispredicted for half of all rows at the worst. */
  @Override
  public int retainTrue(int[] rows, int count, int[] kept) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      kept[found] = row;
      found += nulls[row] ? 0 : (int) ((values[row] | -values[row]) >>> (Long.SIZE - 1));
    }
    return found;
  }

  @Override
  public void appendShortBytes(int[] rows, int count, long[] codes) {
    if (!isVarint()) {
      super.appendShortBytes(rows, count, codes);
      return;
    }
    int nullBranch = type().nullBranch();
    int valueBranch = type().valueBranch();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (nulls[row]) {
        codes[i] = nullBranch < 0 ? 0 : shiftInBranch(codes[i], nullBranch);
        continue;
      }
      long code = shiftInBranch(codes[i], valueBranch);
      long rest = (values[row] << 1) ^ (values[row] >> (Long.SIZE - 1));
      for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
        code = shiftIn(code, (int) rest | 0x80);
      }
      codes[i] = shiftIn(code, (int) rest);
    }
  }

  @Override
  public @Nullable Object get(int row) {
    if (nulls[row]) {
      return null;
    }
    long value = values[row];
    return switch (kind) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case INT -> Integer.valueOf((int) value);
      case DECIMAL -> BigDecimal.valueOf(value, scale);
      case DATE -> LocalDate.ofEpochDay(value);
      case TIME -> LocalTime.ofNanoOfDay(value * powerOfTen(NANO_SCALE - scale));
      case TIMESTAMP -> instant(value);
      case LOCAL_TIMESTAMP -> LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC);
      default -> Long.valueOf(value);
    };
  }

  @Override
  void copy(FlatVector other, int[] rows, int count) {
    LongVector from = (LongVector) other;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      nulls[row] = from.nulls[row];
      values[row] = from.values[row];
    }
  }

  @Override
  void grow(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void writeValue(int row, ByteSink out) {
    long value = values[row];
    if (kind == Kind.BOOLEAN) {
      out.writeByte((int) value);
    } else if (kind != Kind.DECIMAL) {
      out.writeLong(value);
    } else {
      int length = fixedSize;
      if (length < 0) {
        length =
            (Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / Byte.SIZE + 1;
        out.writeLong(length);
      }
      for (int place = length - 1; place >= 0; place--) {
        out.writeByte((int) (value >> Math.min(Long.SIZE - 1, place * Byte.SIZE)));
      }
    }
  }

  @Override
  boolean decode(int row, ByteCursor in) {
    switch (kind) {
      case DECIMAL -> {
        return decodeDecimal(row, in);
      }
      case BOOLEAN -> values[row] = in.readBoolean() ? 1 : 0;
      case INT, DATE -> values[row] = in.readInt();
      default -> values[row] = in.readLong();
    }
    return true;
  }

  @Override
  boolean unbox(int row, Object value) {
    try {
      values[row] =
          switch (kind) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case INT, LONG -> ((Number) value).longValue();
            case DECIMAL -> ((BigDecimal) value).movePointRight(scale).longValueExact();
            case DATE -> Math.toIntExact(((LocalDate) value).toEpochDay());
            case TIME -> units(Instant.ofEpochSecond(0, ((LocalTime) value).toNanoOfDay()));
            case TIMESTAMP -> units((Instant) value);
            default -> units(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
          };
      return true;
    } catch (ArithmeticException tooWide) {
      return false;
    }
  }

  /** Reads big-endian two's complement, which may be padded to any length. */
  private boolean decodeDecimal(int row, ByteCursor in) {
    int length = fixedSize >= 0 ? fixedSize : in.readInt();
    byte[] bytes = in.array();
    int at = in.position();
    long value = Words.signedBigEndian(bytes, at, Math.min(length, Long.BYTES));
    for (int i = Long.BYTES; i < length; i++) {
      if ((value << Byte.SIZE) >> Byte.SIZE != value) {
        return false;
      }
      value = (value << Byte.SIZE) | (bytes[at + i] & 0xFF);
    }
    values[row] = value;
    return true;
  }

  private Instant instant(long units) {
    long perSecond = powerOfTen(scale);
    return Instant.ofEpochSecond(
        Math.floorDiv(units, perSecond),
        Math.floorMod(units, perSecond) * powerOfTen(NANO_SCALE - scale));
  }

  private long units(Instant instant) {
    long nanosPerUnit = powerOfTen(NANO_SCALE - scale);
    if (instant.getNano() % nanosPerUnit != 0) {
      throw new ArithmeticException();
    }
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), powerOfTen(scale)),
        instant.getNano() / nanosPerUnit);
  }
}
