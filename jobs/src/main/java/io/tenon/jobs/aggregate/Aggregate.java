package io.tenon.jobs.aggregate;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.expr.AggregateSelect;
import io.tenon.jobs.expr.Computation;
import io.tenon.jobs.expr.Types;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.shuffle.ShuffleWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One aggregate of a select list: its type, its accumulators, and what each row gives them. */
final class Aggregate {
  /** What a count is given in place of a value, which it never looks at. */
  private static final Object PRESENT = new Object();

  private final AggregateSelect.Call call;
  private final @Nullable Computation argument;
  private final boolean counts;
  private final boolean distinct;
  private final Supplier<Accumulator> accumulators;
  private final ValueCodec resultCodec;
  private final Row arguments;
  private final KeyEncoder argumentKey;
  private final ByteSink argumentBytes = new ByteSink();

  Aggregate(AggregateSelect.Call call, boolean mayHaveNoRows) {
    this.call = call;
    argument = call.arguments().isEmpty() ? null : call.arguments().get(0);
    ValueType input = argument == null ? Types.LONG : argument.type();
    String function = call.function();
    counts = function.equals("count");
    boolean extreme = function.equals("min") || function.equals("max");
    distinct = call.distinct() && !extreme;
    if (extreme || distinct) {
      call.arguments()
          .forEach(
              each ->
                  require(
                      each.type().kind().isComparable(),
                      "values that can be compared",
                      each.type()));
    }
    ValueType type;
    if (counts) {
      type = Types.LONG;
      accumulators = Count::new;
    } else if (extreme) {
      type = input;
      accumulators = Extreme.of(input, function.equals("max"));
    } else {
      require(input.kind().isNumber(), "a number", input);
      boolean average = function.equals("avg");
      boolean floating = input.kind() == Kind.DOUBLE || input.kind() == Kind.FLOAT;
      ValueType sumType = floating ? Types.DOUBLE : ExactSum.resultType(input, average);
      type = sumType;
      accumulators = floating ? () -> new DoubleSum(average) : () -> new ExactSum(sumType, average);
    }
    resultCodec =
        new ValueCodec(
            Types.nullableIf(!counts && (mayHaveNoRows || input.isNullable()), type).declared());

    List<Schema.Field> fields = new ArrayList<>();
    for (Computation each : distinct ? call.arguments() : List.<Computation>of()) {
      fields.add(Schemas.field("argument" + fields.size(), each.type().declared(), null));
    }
    Schema schema = Schemas.record("Arguments", fields);
    arguments = new Row(schema);
    argumentKey = new KeyEncoder(schema, schema.getFields().stream().map(KeyColumn::of).toList());
  }

  Schema.Field field() {
    return Schemas.field(call.column(), resultCodec.type().declared(), null);
  }

  Accumulator newAccumulator() {
    return accumulators.get();
  }

  /** Whether its values are shuffled one by one, so that the reducer sees each once. */
  boolean isDistinct() {
    return distinct;
  }

  /** What a row adds to an aggregate that is not distinct. Null adds nothing. */
  @Nullable Object valueOf(Row row) {
    if (argument == null) {
      return PRESENT;
    }
    if (counts && argument.plainColumn() >= 0) {
      return row.isNull(argument.plainColumn()) ? null : PRESENT;
    }
    return argument.evaluate(row);
  }

  /** Appends the key of a row's arguments, and tells whether they are free of nulls. */
  boolean writeDistinctKey(Row row, ByteSink key) {
    argumentBytes.clear();
    for (Computation each : call.arguments()) {
      each.write(row, argumentBytes);
    }
    return argumentKey.encode(arguments.at(argumentBytes.array(), 0), key);
  }

  /** Sends the arguments last given to {@link #writeDistinctKey}. A count needs their key alone. */
  void sendDistinct(ShuffleWriter shuffle, ByteSink key, int groupLength) throws IOException {
    shuffle.write(key, groupLength, argumentBytes.array(), 0, counts ? 0 : argumentBytes.length());
  }

  /** The value that {@link #sendDistinct} sent. */
  Object readDistinct(byte[] bytes, int start) {
    return counts ? PRESENT : requireNonNull(arguments.at(bytes, start).value(0));
  }

  void writeResult(Accumulator accumulator, ByteSink out) {
    try {
      resultCodec.write(accumulator.result(), out);
    } catch (ArithmeticException e) {
      throw new RunFailedException("--select: " + call.text() + " failed: " + e.getMessage(), e);
    }
  }

  private void require(boolean holds, String wanted, ValueType found) {
    if (!holds) {
      throw new WrongCallException(
          "--select: " + call.text() + " needs " + wanted + ", not " + found.describe());
    }
  }
}
