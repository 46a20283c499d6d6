package io.tenon.jobs.operator;

import io.tenon.jobs.expr.Types;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.vector.LongVector;
import io.tenon.jobs.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Sums or averages whole numbers or decimals. Only the final result has to fit its type. */
final class ExactSum implements Accumulator {
  private final ValueType type;
  private final boolean average;
  private final int scale;
  private long count;
  // The sum is these two together. The first counts units of the last decimal place.
  private long small;
  private BigDecimal large = BigDecimal.ZERO;

  /** Takes values with {@code scale} decimal places, and gives a result of {@code type}. */
  ExactSum(int scale, ValueType type, boolean average) {
    this.scale = scale;
    this.type = type;
    this.average = average;
  }

  static ValueType resultType(ValueType input, boolean average) {
    if (input.kind() != Kind.DECIMAL) {
      return average ? Types.DOUBLE : Types.LONG;
    }
    return average
        ? Types.quotient(input.wholeDigits(), input)
        : Types.decimal(Math.max(Types.MAX_PRECISION, input.precision()), input.scale());
  }

  static void writeDecimal(BigDecimal value, ByteSink out) {
    out.writeByte(value.signum() == 0 ? 0 : 1);
    if (value.signum() != 0) {
      byte[] digits = value.unscaledValue().toByteArray();
      out.writeSized(digits, 0, digits.length);
      out.writeLong(value.scale());
    }
  }

  static BigDecimal readDecimal(ByteCursor in) {
    return in.readBoolean()
        ? new BigDecimal(new BigInteger(in.readBytes(in.readInt())), in.readInt())
        : BigDecimal.ZERO;
  }

  @Override
  public int add(Object value) {
    count++;
    if (value instanceof BigDecimal decimal) {
      large = large.add(decimal);
      return count == 1 ? 2 * BYTES : 0;
    }
    addUnits(((Number) value).longValue());
    return 0;
  }

  @Override
  public int add(Vector values, int row) {
    if (!(values instanceof LongVector longs)) {
      return Accumulator.super.add(values, row);
    }
    count++;
    addUnits(longs.values[row]);
    return 0;
  }

  private void addUnits(long value) {
    long sum = small + value;
    boolean wrapped = ((small ^ sum) & (value ^ sum)) < 0;
    if (wrapped) {
      large = large.add(BigDecimal.valueOf(small, scale));
      small = value;
    } else {
      small = sum;
    }
  }

  @Override
  public boolean remove(Object value) {
    count--;
    large =
        large.subtract(
            value instanceof BigDecimal decimal
                ? decimal
                : BigDecimal.valueOf(((Number) value).longValue()));
    return true;
  }

  @Override
  public void writeState(ByteSink out) {
    out.writeLong(count);
    out.writeLong(small);
    writeDecimal(large, out);
  }

  @Override
  public void mergeState(ByteCursor in) {
    count += in.readLong();
    addUnits(in.readLong());
    large = large.add(readDecimal(in));
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    }
    BigDecimal sum = BigDecimal.valueOf(small, scale);
    if (large.signum() != 0) {
      sum = sum.add(large);
    } else if (type.kind() == Kind.LONG) {
      return small;
    }
    if (type.kind() == Kind.DOUBLE) {
      return sum.doubleValue() / (double) count;
    }
    if (type.kind() == Kind.LONG) {
      if (sum.unscaledValue().bitLength() >= Long.SIZE) {
        throw new ArithmeticException(
            sum + " would overflow the type long. Sum cast(x as decimal(38,0)) instead");
      }
      return sum.longValue();
    }
    BigDecimal result =
        average
            ? sum.divide(BigDecimal.valueOf(count), type.scale(), RoundingMode.HALF_UP)
            : sum.setScale(type.scale(), RoundingMode.HALF_UP);
    if (result.precision() > type.precision()) {
      throw new ArithmeticException(
          result.toPlainString() + " would overflow the type " + type.describe());
    }
    return result;
  }
}
