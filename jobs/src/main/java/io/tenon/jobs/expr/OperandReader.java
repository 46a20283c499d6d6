package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what stands between operators: a column, a literal, a call, a case or brackets. */
final class OperandReader {
  private static final Set<String> TYPED_LITERALS = Set.of("date", "time", "timestamp");
  private static final Set<String> NEVER_OPERANDS =
      Set.of("and", "or", "not", "when", "then", "else");
  private static final Set<String> AFTER_OPERANDS =
      Set.of(
          "and", "or", "not", "is", "in", "between", "like", "ilike", "rlike", "regexp", "escape",
          "when", "then", "else", "end", "as", "from", "for");
  private static final int MAX_DIGITS = 1000;

  private final Tokens tokens;
  private final TermReader terms;

  OperandReader(Tokens tokens, TermReader terms) {
    this.tokens = tokens;
    this.terms = terms;
  }

  Term operand() {
    boolean negative = false;
    while (tokens.at("-") || tokens.at("+")) {
      negative ^= tokens.take().text().equals("-");
    }
    if (tokens.peek(0).form() == Token.Form.NUMBER) {
      return withSuffixes(number((negative ? "-" : "") + tokens.take().text()));
    }
    Term term = withSuffixes(primary());
    return negative ? Term.call(":negate", term) : term;
  }

  private Term withSuffixes(Term base) {
    Term term = base;
    while (true) {
      if (tokens.accept(".")) {
        term = Term.call(":field", term, new Term.Literal(tokens.name("a field's name")));
      } else if (tokens.accept("[")) {
        term = Term.call(":element", term, terms.expression());
        tokens.expect("]");
      } else if (tokens.accept("::")) {
        term = Term.call(":cast", term, type());
      } else {
        return term;
      }
    }
  }

  private Term primary() {
    Token token = tokens.peek(0);
    String word = token.keyword();
    Token.Form following = tokens.peek(1).form();
    if (tokens.accept("(")) {
      Term inner = terms.expression();
      tokens.expect(")");
      return inner;
    }
    if ((!token.isName() && token.form() != Token.Form.TEXT) || NEVER_OPERANDS.contains(word)) {
      throw tokens.unexpected("a column or a value");
    }
    tokens.take();
    if (token.form() == Token.Form.TEXT) {
      return new Term.Literal(token.text());
    }
    if (TYPED_LITERALS.contains(word) && following == Token.Form.TEXT) {
      return Term.call(":cast", new Term.Literal(tokens.take().text()), new Term.Literal(word));
    }
    if (word.equals("interval")
        && (following == Token.Form.TEXT || following == Token.Form.NUMBER)) {
      return interval();
    }
    refuseStatement(word);
    return switch (word) {
      case "null" -> new Term.Literal(null);
      case "true", "false" -> new Term.Literal(word.equals("true"));
      case "case" -> cases();
      default -> !word.isEmpty() && tokens.accept("(") ? call(word) : new Term.Name(token.text());
    };
  }

  /** Columns may have these names, but no column is followed by a value. */
  private void refuseStatement(String word) {
    Token next = tokens.peek(0);
    boolean valueFollows =
        next.form() != Token.Form.SYMBOL && !AFTER_OPERANDS.contains(next.keyword());
    if (valueFollows && (word.equals("select") || word.equals("where"))) {
      throw new WrongCallException(
          "whole statements and subqueries are not supported. Leave out the word '"
              + word
              + "', or use a join job");
    }
  }

  private static Term number(String text) {
    if (text.length() > MAX_DIGITS) {
      throw new WrongCallException(
          "a number is longer than the limit of " + MAX_DIGITS + " digits");
    }
    if (text.contains("e") || text.contains("E")) {
      double value = Double.parseDouble(text);
      if (Double.isInfinite(value)) {
        throw new WrongCallException(text + " is too large for a double");
      }
      return new Term.Literal(value);
    }
    BigDecimal value = new BigDecimal(text);
    int bits = value.unscaledValue().bitLength();
    if (value.scale() > 0 || bits >= Long.SIZE) {
      return new Term.Literal(value);
    }
    return bits < Integer.SIZE
        ? new Term.Literal(value.intValue())
        : new Term.Literal(value.longValue());
  }

  private Term interval() {
    Matcher parts =
        Pattern.compile("\\s*(-?\\d{1,18})\\s*(\\w*)\\s*").matcher(tokens.take().text());
    if (!parts.matches()) {
      throw new WrongCallException(
          "an interval is a whole number and a unit, as in: interval 7 day");
    }
    String unit = parts.group(2).isEmpty() ? tokens.name("a unit such as day") : parts.group(2);
    return Term.call(":interval", number(parts.group(1)), new Term.Literal(unit));
  }

  private Term cases() {
    boolean compares = !tokens.at("when");
    List<Term> parts = new ArrayList<>(compares ? List.of(terms.expression()) : List.of());
    tokens.expect("when");
    do {
      parts.add(terms.expression());
      tokens.expect("then");
      parts.add(terms.expression());
    } while (tokens.accept("when"));
    parts.add(tokens.accept("else") ? terms.expression() : new Term.Literal(null));
    tokens.expect("end");
    return Term.call(compares ? ":case of" : ":case", parts);
  }

  private Term call(String name) {
    List<Term> arguments = new ArrayList<>();
    String called = name;
    if (name.equals("cast") || name.equals("try_cast")) {
      called = ":" + name;
      arguments.add(terms.expression());
      tokens.expect("as");
      arguments.add(type());
    } else if (name.equals("extract")) {
      called = "date_part";
      arguments.add(new Term.Literal(tokens.name("a unit such as year")));
      tokens.expect("from");
      arguments.add(terms.expression());
    } else if (name.equals("position")) {
      called = "strpos";
      arguments.add(terms.value());
      tokens.expect("in");
      arguments.add(0, terms.expression());
    } else if (tokens.accept("*")) {
      called = name + " *";
    } else if (!tokens.at(")")) {
      called = tokens.accept("distinct") ? name + " distinct" : name;
      do {
        arguments.add(terms.expression());
      } while (tokens.accept(",")
          || (name.equals("substring") && (tokens.accept("from") || tokens.accept("for"))));
    }
    tokens.expect(")");
    Term call = Term.call(called, arguments);
    if (tokens.at("over", "(")) {
      throw new WrongCallException(
          "window functions are not supported. For row_number, use a sort job with --rank");
    }
    if (tokens.accept("filter", "(", "where")) {
      call = Term.call(":filter", call, terms.expression());
      tokens.expect(")");
    }
    return call;
  }

  /** A type's name, with its sizes: {@code decimal(9,2)}. */
  private Term type() {
    StringBuilder type = new StringBuilder(tokens.name("a type").toLowerCase(Locale.ROOT));
    tokens.accept("precision");
    if (tokens.at("(")) {
      while (!tokens.atEnd() && !tokens.at(")")) {
        type.append(tokens.take().text());
      }
      tokens.expect(")");
      type.append(')');
    }
    return new Term.Literal(type.toString());
  }
}
