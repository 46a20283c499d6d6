package io.tenon.jobs.expr;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.FlatVector;
import io.tenon.jobs.vector.ObjectVector;
import io.tenon.jobs.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that is null whenever an argument is. Later arguments are computed only for the rows
 * in which the earlier ones are not null. A batch takes the function's loop over primitives if it
 * has one, and is otherwise done a boxed value at a time, which is also how any error is raised.
 */
final class StrictKernel implements Kernel {
  /** A function's loop over primitive arrays. */
  interface Loop {
    /**
     * Fills {@code out} at these rows, in which no argument is null. Returns false, or throws an
     * {@link ArithmeticException}, if an argument has another form or a value needs the boxed
     * function.
     */
    boolean run(Vector[] arguments, int[] rows, int count, FlatVector out);
  }

  /** A batch whose computed text is longer than this is done in parts. */
  private static final long MOST_CHARACTERS = 1 << 22;

  private static final int CHARACTERS_PER_ITEM = 32;

  private final Kernel[] inputs;
  private final boolean[] nullable;
  private final Arguments.Strict function;
  private final @Nullable Loop loop;
  private final @Nullable FlatVector flat;
  private final ObjectVector boxed;
  private final Vector[] arguments;
  private final Object[] values;
  private int[] present = new int[0];

  StrictKernel(
      List<Value> operands, ValueType type, Arguments.Strict function, @Nullable Loop loop) {
    this.function = function;
    this.loop = loop;
    inputs = operands.stream().map(Value::kernel).toArray(Kernel[]::new);
    nullable = new boolean[inputs.length];
    for (int i = 0; i < inputs.length; i++) {
      nullable[i] = operands.get(i).type().isNullable();
    }
    flat = loop == null ? null : FlatVector.of(type);
    boxed = new ObjectVector(type);
    arguments = new Vector[inputs.length];
    values = new Object[inputs.length];
  }

  @Override
  public Vector evaluate(Batch in, int[] rows, int count) {
    int[] live = rows;
    int left = count;
    for (int i = 0; i < inputs.length; i++) {
      Vector argument = inputs[i].evaluate(in, live, left);
      arguments[i] = loop == null ? argument : argument.flat(live, left);
      if (nullable[i]) {
        left = dropNulls(arguments[i], live, left);
        live = present;
      }
    }
    FlatVector out = flat;
    if (loop != null && out != null && runLoop(loop, out, rows, count, live, left)) {
      return out;
    }
    boxed.reset(rows, count);
    runBoxed(live, left);
    return boxed;
  }

  private int dropNulls(Vector argument, int[] rows, int count) {
    if (present.length < count) {
      present = new int[count == 1 ? 1 : Batch.CAPACITY];
    }
    return argument.retainPresent(rows, count, present);
  }

  private boolean runLoop(
      Loop primitives, FlatVector out, int[] rows, int count, int[] live, int left) {
    out.reserve(rows, count);
    if (out.type().isNullable()) {
      for (int i = 0; left < count && i < count; i++) {
        out.nulls[rows[i]] = true;
      }
      for (int i = 0; i < left; i++) {
        out.nulls[live[i]] = false;
      }
    }
    try {
      return primitives.run(arguments, live, left, out);
    } catch (ArithmeticException overflow) {
      return false;
    }
  }

  private void runBoxed(int[] rows, int count) {
    long characters = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      for (int at = 0; at < values.length; at++) {
        values[at] = requireNonNull(arguments[at].get(row));
      }
      Object result = function.apply(values);
      boxed.set(row, result);
      characters += sizeOf(result);
      requireRoom(characters, count);
    }
  }

  /** About how many characters a computed value counts as. */
  static long sizeOf(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return (long) CHARACTERS_PER_ITEM * items.size();
    }
    return value instanceof String text ? text.length() : 0;
  }

  /** Has a batch of {@code count} rows done in parts, once its values are too large together. */
  static void requireRoom(long characters, int count) {
    if (characters > MOST_CHARACTERS && count > 1) {
      throw new Evaluator.SmallerBatchNeeded();
    }
  }
}
