package io.tenon.jobs.expr;

import io.tenon.jobs.row.ValueType;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** An expression whose names and types have been checked. Plans hold these, and rewrite them. */
public sealed interface Expr {
  ValueType type();

  /** A column of the input. The name is for messages alone. */
  record Column(int position, String name, ValueType type) implements Expr, Serializable {
    public static Column of(Schema.Field field) {
      return new Column(field.pos(), field.name(), ValueType.of(field.schema()));
    }
  }

  /** A constant, of the Java class that its type's {@link Kind} names. */
  record Literal(@Nullable Object value, ValueType type) implements Expr, Serializable {}

  /**
   * A function or an operator.
   *
   * @param canFail whether some row could raise an error in it or its arguments, as a cast can
   */
  record Call(String function, List<Expr> arguments, ValueType type, boolean canFail)
      implements Expr {}

  default boolean canFail() {
    return false;
  }

  /** The columns that it reads: their names by position. */
  default SortedMap<Integer, String> columns() {
    SortedMap<Integer, String> columns = new TreeMap<>();
    for (Expr part : postfix()) {
      if (part instanceof Column column) {
        columns.put(column.position(), column.name());
      }
    }
    return columns;
  }

  /** Whether it gives the same value whenever it is computed for the same row. */
  default boolean isDeterministic() {
    return postfix().stream()
        .noneMatch(
            part ->
                part instanceof Literal literal
                    && literal.value() instanceof ExternalFunction function
                    && !function.isDeterministic());
  }

  /** The position of the column, if all that this says is that a column is not null. Or else -1. */
  default int notNullColumn() {
    return this instanceof Call not
            && not.function().equals("not")
            && not.arguments().get(0) instanceof Call test
            && test.function().equals(":is null")
            && test.arguments().get(0) instanceof Column column
        ? column.position()
        : -1;
  }

  /** The terms that AND joins at the top of a condition. */
  default List<Expr> conjuncts() {
    return this instanceof Call call && call.function().equals("and")
        ? call.arguments().stream().flatMap(term -> term.conjuncts().stream()).toList()
        : List.of(this);
  }

  /** The same expression over an input whose columns lie elsewhere. */
  default Expr movingColumns(IntUnaryOperator move) {
    if (this instanceof Column column) {
      return new Column(move.applyAsInt(column.position()), column.name(), column.type());
    }
    if (!(this instanceof Call call)) {
      return this;
    }
    // A stream here would take many times the stack for each level of a long expression.
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(argument.movingColumns(move));
    }
    return new Call(call.function(), arguments, call.type(), call.canFail());
  }

  /** Every part, each after its arguments. */
  default List<Expr> postfix() {
    List<Expr> reversed = new ArrayList<>();
    Deque<Expr> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Expr next = pending.pop();
      reversed.add(next);
      if (next instanceof Call call) {
        call.arguments().forEach(pending::push);
      }
    }
    Collections.reverse(reversed);
    return reversed;
  }
}
