package io.tenon.jobs.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.vector.BytesVector;
import io.tenon.jobs.vector.FlatVector;
import io.tenon.jobs.vector.LongVector;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparisons over primitive arrays, in the order that {@link Ordering} defines. */
final class ComparisonKernels {
  private ComparisonKernels() {}

  static StrictKernel.@Nullable Loop compare(ValueType left, ValueType right, IntPredicate wanted) {
    // The result for less, equal and greater.
    long[] truth = IntStream.of(-1, 0, 1).mapToLong(order -> wanted.test(order) ? 1 : 0).toArray();
    Kind a = left.kind();
    Kind b = right.kind();
    if (a == b && (a == Kind.TEXT || a == Kind.BYTES)) {
      return truth[0] == truth[2] ? sameBytes(truth) : bytes(truth);
    }
    if (a.isFloating() || b.isFloating()) {
      return Ordering.fitsDouble(a) && Ordering.fitsDouble(b) ? doubles(truth) : null;
    }
    int shift = LongVector.scaleOf(left) - LongVector.scaleOf(right);
    boolean alike = a == b || (CastKernels.isExact(a) && CastKernels.isExact(b));
    return alike && Math.abs(shift) <= LongVector.MOST_DIGITS
        ? longs(
            LongVector.powerOfTen(Math.max(0, -shift)),
            LongVector.powerOfTen(Math.max(0, shift)),
            truth)
        : null;
  }

  /**
   * Whether a value of {@code subject} is among {@code items}, which are of that kind and in order.
   */
  static StrictKernel.@Nullable Loop search(Kind subject, Kind kind, List<Object> items) {
    if (subject == Kind.TEXT && kind == Kind.TEXT) {
      return searchTexts(
          items.stream().map(item -> ((String) item).getBytes(UTF_8)).toArray(byte[][]::new));
    }
    if (subject.isWhole() && kind.isWhole()) {
      return searchLongs(items.stream().mapToLong(item -> ((Number) item).longValue()).toArray());
    }
    return subject == Kind.DATE && kind == Kind.DATE
        ? searchLongs(items.stream().mapToLong(item -> ((LocalDate) item).toEpochDay()).toArray())
        : null;
  }

  private static StrictKernel.Loop longs(long leftFactor, long rightFactor, long[] truth) {
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof LongVector left && arguments[1] instanceof LongVector right)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        long x = Math.multiplyExact(left.values[row], leftFactor);
        long y = Math.multiplyExact(right.values[row], rightFactor);
        result[row] = truth[1 + order(x, y)];
      }
      return true;
    };
  }

  /** -1, 0 or 1, with no branch, which rows in no order would mispredict. */
  private static int order(long x, long y) {
    long difference = x - y;
    long less = (difference ^ ((x ^ y) & (difference ^ x))) >> (Long.SIZE - 1);
    return (int) less | isNonzero(difference);
  }

  private static int isNonzero(long value) {
    return (int) ((value | -value) >>> (Long.SIZE - 1));
  }

  private static StrictKernel.Loop doubles(long[] truth) {
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof FlatVector left && arguments[1] instanceof FlatVector right)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int order =
            Ordering.doubles(ArithmeticKernels.real(left, row), ArithmeticKernels.real(right, row));
        result[row] = truth[1 + Integer.signum(order)];
      }
      return true;
    };
  }

  private static StrictKernel.Loop bytes(long[] truth) {
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof BytesVector left
          && arguments[1] instanceof BytesVector right)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int order = left.compare(row, right.arrays[row], right.starts[row], right.ends[row]);
        result[row] = truth[1 + Integer.signum(order)];
      }
      return true;
    };
  }

  /** For = and its opposite, where the length and the first word settle most with no branch. */
  private static StrictKernel.Loop sameBytes(long[] truth) {
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof BytesVector left
          && arguments[1] instanceof BytesVector right)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int length = right.ends[row] - right.starts[row];
        int leftLength = left.ends[row] - left.starts[row];
        long difference =
            (length ^ leftLength)
                | (Words.prefix(left.arrays[row], left.starts[row], leftLength)
                    ^ Words.prefix(right.arrays[row], right.starts[row], length));
        if (length > Long.BYTES && difference == 0) {
          difference = left.compare(row, right.arrays[row], right.starts[row], right.ends[row]);
        }
        result[row] = truth[1 + isNonzero(difference)];
      }
      return true;
    };
  }

  private static StrictKernel.Loop searchLongs(long[] items) {
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof LongVector in)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        result[rows[i]] = Arrays.binarySearch(items, in.values[rows[i]]) >= 0 ? 1 : 0;
      }
      return true;
    };
  }

  private static StrictKernel.Loop searchTexts(byte[][] items) {
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof BytesVector in)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        result[rows[i]] = contains(items, in, rows[i]) ? 1 : 0;
      }
      return true;
    };
  }

  private static boolean contains(byte[][] items, BytesVector in, int row) {
    int low = 0;
    int high = items.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = in.compare(row, items[middle], 0, items[middle].length);
      if (order == 0) {
        return true;
      }
      low = order > 0 ? middle + 1 : low;
      high = order < 0 ? middle - 1 : high;
    }
    return false;
  }
}
