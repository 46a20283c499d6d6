package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.avro.Schema;

/**
 * An expression with what is needed to compute it and to report on it. It can travel to tasks.
 *
 * @param zone the clock on which it reads instants
 * @param flag where the user wrote it, such as {@code --where}
 * @param text as the user wrote it
 */
public record Clause(Expr expr, ZoneId zone, String flag, String text) implements Serializable {
  /** Checks the text of {@code flag}. What cannot be read or has no type is a wrong call. */
  public static Clause parse(String text, Schema input, Clock clock, String flag) {
    return Refusals.naming(flag, () -> bind(TermReader.read(text), input, clock, flag, text));
  }

  /** As {@link #parse}, for an expression that must be true or false. */
  public static Clause condition(String text, Schema input, Clock clock, String flag) {
    Clause clause = parse(text, input, clock, flag);
    ValueType type = clause.expr().type();
    if (type.kind() != Kind.BOOLEAN && type.kind() != Kind.NULL) {
      throw new WrongCallException(
          flag + ": " + clause.describe() + " (" + type.describe() + ") is not a condition");
    }
    return clause;
  }

  /**
   * Of the terms that AND joins in a condition, those that read only the columns of {@code some}. A
   * mistake is left for when the whole condition is checked.
   */
  public static List<Clause> conjunctsOver(String condition, Schema some, ZoneId zone) {
    List<Clause> clauses = new ArrayList<>();
    Deque<Supplier<Term>> pending = new ArrayDeque<>();
    pending.add(() -> TermReader.read(condition));
    while (!pending.isEmpty()) {
      try {
        Term term = pending.pop().get();
        if (term instanceof Term.Call call && call.name().equals("and")) {
          call.arguments().forEach(argument -> pending.add(() -> argument));
        } else {
          Clause clause = bind(term, some, new Clock(zone), "--where", condition);
          if (clause.expr().type().kind() == Kind.BOOLEAN) {
            clauses.add(clause);
          }
        }
      } catch (WrongCallException expected) {
        // It reads other columns.
      }
    }
    return clauses;
  }

  /** An expression that Tenon made, and that does not read the clock. */
  public static Clause of(Expr expr, String flag, String text) {
    return new Clause(expr, ZoneOffset.UTC, flag, text);
  }

  /** A column as it is. */
  public static Clause of(Schema.Field column) {
    return of(Expr.Column.of(column), "", column.name());
  }

  static Clause bind(Term term, Schema input, Clock clock, String flag, String text) {
    return new Clause(
        new ExprCompiler(clock.zone()).bind(term, input, clock), clock.zone(), flag, text);
  }

  /** The type in which its values are stored. Hive has no column of Avro's type null. */
  public Schema storedType() {
    boolean untyped = !(expr instanceof Expr.Column) && expr.type().kind() == Kind.NULL;
    return untyped ? ValueType.nullable(Types.TEXT.value()) : expr.type().declared();
  }

  /** SQL tests every key of a join for null, which tells nothing of how many rows will pass. */
  public static boolean saysMoreThanNotNull(List<Clause> conditions) {
    return conditions.stream().anyMatch(condition -> condition.expr().notNullColumn() < 0);
  }

  public Clause with(Expr other) {
    return new Clause(other, zone, flag, text);
  }

  /** The expression in a few words. */
  public String describe() {
    return ExprCompiler.term(expr).describe();
  }

  /** Java would serialize a tree of a thousand levels with more stack than a thread has. */
  Object writeReplace() {
    List<Serializable> parts = new ArrayList<>();
    for (Expr part : expr.postfix()) {
      parts.add(
          part instanceof Expr.Call call
              ? new Operation(call.function(), call.arguments().size(), call.type(), call.canFail())
              : (Serializable) part);
    }
    return new Postfix(parts, zone, flag, text);
  }

  private record Operation(String function, int arity, ValueType type, boolean canFail)
      implements Serializable {}

  private record Postfix(List<Serializable> parts, ZoneId zone, String flag, String text)
      implements Serializable {
    Object readResolve() {
      List<Expr> stack = new ArrayList<>();
      for (Serializable part : parts) {
        if (part instanceof Operation call) {
          List<Expr> top = stack.subList(stack.size() - call.arity(), stack.size());
          List<Expr> arguments = List.copyOf(top);
          top.clear();
          stack.add(new Expr.Call(call.function(), arguments, call.type(), call.canFail()));
        } else {
          stack.add((Expr) part);
        }
      }
      return new Clause(stack.get(0), zone, flag, text);
    }
  }
}
