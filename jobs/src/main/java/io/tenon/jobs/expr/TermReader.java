package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads expressions. It finds the operands, and leaves the grammar of the operators between them to
 * {@link Operators}. A word where an operand belongs is therefore a column, even if SQL reserves
 * it.
 */
final class TermReader {
  private static final Set<String> INFIX =
      Set.of(
          "+", "-", "*", "/", "%", "||", "=", "==", "<>", "!=", "<", "<=", ">", ">=", "<=>", "and",
          "or");
  private static final Set<String> NEGATABLE =
      Set.of("between", "like", "ilike", "rlike", "regexp");

  private final Tokens tokens;
  private final OperandReader operands;
  private int nesting;

  TermReader(Tokens tokens) {
    this.tokens = tokens;
    operands = new OperandReader(tokens, this);
  }

  /** The one expression that {@code text} holds. */
  static Term read(String text) {
    Tokens tokens = new Tokens(text);
    Term term = new TermReader(tokens).expression();
    tokens.expectEnd();
    return term;
  }

  /** Reads up to the first token that cannot continue an expression. */
  Term expression() {
    int outer = nesting;
    Token first = tokens.peek(0);
    Operators line = new Operators();
    do {
      nesting = outer;
      descend();
      while (tokens.accept("not")) {
        descend();
        line.operator("not");
      }
      line.operand(operands.operand());
    } while (continues(line));
    nesting = outer;
    return line.parse(tokens.textSince(first));
  }

  /** The top-level AND terms of a condition that {@link #read} accepts, as they were written. */
  static List<String> conjuncts(String condition) {
    if (!(read(condition) instanceof Term.Call whole && whole.name().equals("and"))) {
      return List.of(condition.strip());
    }
    Tokens tokens = new Tokens(condition);
    TermReader reader = new TermReader(tokens);
    List<String> parts = new ArrayList<>();
    do {
      Token first = tokens.peek(0);
      reader.skipConjunct();
      parts.add(tokens.textSince(first));
    } while (tokens.accept("and"));
    if (parts.size() == 1) {
      String bracketed = parts.get(0);
      return bracketed.startsWith("(")
          ? conjuncts(bracketed.substring(1, bracketed.length() - 1))
          : parts;
    }
    return parts.stream().flatMap(part -> conjuncts(part).stream()).toList();
  }

  private void skipConjunct() {
    Operators ignored = new Operators();
    boolean inBetween = false;
    do {
      while (tokens.at("not")) {
        tokens.take();
      }
      operands.operand();
      postfix(ignored);
      if (tokens.at("and") && !inBetween) {
        return;
      }
      inBetween =
          tokens.at("between") || tokens.at("not", "between") || (inBetween && !tokens.at("and"));
    } while (infix(ignored));
  }

  /** Expressions between commas, after their opening bracket and up to their closing one. */
  List<Term> list() {
    List<Term> items = new ArrayList<>();
    do {
      items.add(expression());
    } while (tokens.accept(","));
    tokens.expect(")");
    return items;
  }

  /** Reads one operand, and none of the operators that follow it. */
  Term nestedOperand() {
    descend();
    Term operand = operands.operand();
    nesting--;
    return operand;
  }

  private void descend() {
    if (++nesting > Token.MAX_NESTING) {
      throw new WrongCallException(
          "the expression is nested deeper than the limit of " + Token.MAX_NESTING + " levels");
    }
  }

  private boolean continues(Operators line) {
    postfix(line);
    return infix(line);
  }

  private void postfix(Operators line) {
    for (String test : List.of("null", "true", "false")) {
      if (tokens.accept("is", test)) {
        line.operator("is " + test);
        return;
      }
      if (tokens.accept("is", "not", test)) {
        line.operator("is not " + test);
        return;
      }
    }
    if (tokens.accept("in", "(")) {
      line.membership("=", list());
    } else if (tokens.accept("not", "in", "(")) {
      line.membership("<>", list());
    }
  }

  private boolean infix(Operators line) {
    String next = tokens.peek(0).keyword();
    if (tokens.accept("is", "distinct", "from")) {
      line.operator("is distinct from");
    } else if (tokens.accept("is", "not", "distinct", "from") || tokens.accept("<=>")) {
      line.operator("is not distinct from");
    } else if (next.equals("not") && NEGATABLE.contains(tokens.peek(1).keyword())) {
      tokens.take();
      line.operator("not " + tokens.take().keyword());
    } else if (INFIX.contains(next) || NEGATABLE.contains(next) || next.equals("escape")) {
      tokens.take();
      line.operator(next.equals("==") ? "=" : next);
    } else {
      return false;
    }
    return true;
  }
}
