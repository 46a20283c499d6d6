package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The operators that compare values. */
final class Comparisons {
  private Comparisons() {}

  static void register(Map<String, Function<Arguments, Value>> all) {
    all.put("=", call -> compare(call, order -> order == 0));
    all.put("<>", call -> compare(call, order -> order != 0));
    all.put("<", call -> compare(call, order -> order < 0));
    all.put("<=", call -> compare(call, order -> order <= 0));
    all.put(">", call -> compare(call, order -> order > 0));
    all.put(">=", call -> compare(call, order -> order >= 0));
    all.put("<=>", Comparisons::same);
    all.put(":between", call -> call.sharingFirst(Comparisons::between));
    all.put(":in", call -> call.sharingFirst(Comparisons::in));
  }

  static Value compare(Arguments call, IntPredicate wanted) {
    Value left = adapted(call.get(0), call.get(1));
    Value right = adapted(call.get(1), left);
    Comparator<Object> order = order(left, right);
    return call.result(
        Types.nullableIf(call.anyNullable(), Types.BOOLEAN),
        row -> {
          Object a = left.evaluate(row);
          Object b = a == null ? null : right.evaluate(row);
          return b == null ? null : Boolean.valueOf(wanted.test(order.compare(a, b)));
        });
  }

  /**
   * A constant as the user means it beside {@code other}: text as a date or a time, and 0.1 as the
   * nearest double, which no decimal equals.
   */
  static Value adapted(Value value, Value other) {
    Kind kind = other.kind();
    boolean dated = value.kind() == Kind.TEXT && (Types.isDated(kind) || kind == Kind.TIME);
    boolean floating = value.kind() == Kind.DECIMAL && Types.isFloating(kind);
    if (!value.constant() || !(dated || floating)) {
      return value;
    }
    boolean timed = kind == Kind.DATE && value.known() instanceof String text && text.contains(":");
    boolean coarse =
        dated
            && kind != Kind.DATE
            && kind != Kind.TIME
            && other.type().unitsPerSecond() < Types.TIMESTAMP.unitsPerSecond();
    ValueType micros = kind == Kind.LOCAL_TIMESTAMP ? Types.LOCAL_TIMESTAMP : Types.TIMESTAMP;
    return Casts.implied(
        value, timed || coarse ? micros : kind == Kind.TIME ? Types.TIME : other.type());
  }

  static Comparator<Object> order(Value left, Value right) {
    if (!KeyEncoder.areComparable(left.type(), right.type())
        && !(Types.isDated(left.kind()) && Types.isDated(right.kind()))) {
      throw new WrongCallException(
          "cannot compare "
              + left.describe()
              + " with "
              + right.describe()
              + hint(left, right)
              + hint(right, left));
    }
    return Ordering.of(left.kind(), right.kind());
  }

  private static String hint(Value one, Value other) {
    if (Types.isDated(one.kind()) && other.kind().isNumber()) {
      return ". Write a date in quotes, as '2024-06-01'";
    }
    return one.kind() == Kind.TEXT && other.kind().isNumber()
        ? ". Text goes in single quotes and a number in none, or cast one of them"
        : "";
  }

  private static Value same(Arguments call) {
    Value left = adapted(call.get(0), call.get(1));
    Value right = adapted(call.get(1), left);
    Comparator<Object> order = order(left, right);
    return call.result(
        Types.BOOLEAN,
        row -> {
          Object a = left.evaluate(row);
          Object b = right.evaluate(row);
          return (a == null || b == null) ? (a == null && b == null) : order.compare(a, b) == 0;
        });
  }

  private static Value between(Arguments call) {
    Value above = compare(call.with(List.of(call.get(0), call.get(1))), order -> order >= 0);
    Value below = compare(call.with(List.of(call.get(0), call.get(2))), order -> order <= 0);
    return Conditionals.connect(call.with(List.of(above, below)), false);
  }

  /** Constants of one kind are searched in order, so that a long list stays quick. */
  private static Value in(Arguments call) {
    Value subject = call.get(0);
    Map<Kind, List<Object>> constants = new TreeMap<>();
    List<Value> tests = new ArrayList<>();
    for (Value item : call.values().subList(1, call.size())) {
      Value adapted = adapted(item, subject);
      Object known = adapted.constant() && !subject.constant() ? adapted.known() : null;
      if (known == null) {
        tests.add(compare(call.with(List.of(subject, item)), order -> order == 0));
      } else {
        order(subject, adapted);
        constants.computeIfAbsent(adapted.kind(), kind -> new ArrayList<>()).add(known);
      }
    }
    constants.forEach(
        (kind, items) -> {
          items.sort(Ordering.of(kind, kind));
          Comparator<Object> order = Ordering.of(kind, subject.kind());
          tests.add(
              call.with(List.of(subject))
                  .strict(
                      Types.BOOLEAN,
                      values -> Collections.binarySearch(items, values[0], order) >= 0));
        });
    return tests.size() == 1 ? tests.get(0) : Conditionals.connect(call.with(tests), true);
  }
}
