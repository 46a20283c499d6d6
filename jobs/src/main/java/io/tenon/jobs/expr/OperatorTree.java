package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Has JSqlParser arrange a line of {@link Operators}, and turns its tree into terms. */
final class OperatorTree {
  private final List<Term> operands;
  private final String source;

  OperatorTree(List<Term> operands, String source) {
    this.operands = operands;
    this.source = source;
  }

  Term parse(String line) {
    try {
      // Called directly, since CCJSqlParserUtil would start a thread.
      CCJSqlParser parser = new CCJSqlParser(line).withAllowComplexParsing(false);
      Expression tree = parser.Expression();
      if (parser.getNextToken().kind != CCJSqlParserConstants.EOF) {
        throw unreadable(null);
      }
      return term(tree);
    } catch (ParseException e) {
      throw unreadable(e);
    }
  }

  private Term term(Expression node) {
    if (node instanceof Column column) {
      return operands.get(Integer.parseInt(column.getColumnName().substring(1)));
    }
    if (node instanceof NotExpression not) {
      return Term.call("not", term(not.getExpression()));
    }
    if (node instanceof IsNullExpression test) {
      return negated(test.isNot(), Term.call(":is null", term(test.getLeftExpression())));
    }
    if (node instanceof IsBooleanExpression test) {
      Term wanted = new Term.Literal(test.isTrue());
      return negated(test.isNot(), Term.call("<=>", term(test.getLeftExpression()), wanted));
    }
    if (node instanceof Between between) {
      Term value = term(between.getLeftExpression());
      Term low = term(between.getBetweenExpressionStart());
      Term high = term(between.getBetweenExpressionEnd());
      return negated(between.isNot(), Term.call(":between", value, low, high));
    }
    if (node instanceof BinaryExpression binary) {
      return binary(binary, term(binary.getLeftExpression()), term(binary.getRightExpression()));
    }
    throw unreadable(null);
  }

  private Term binary(BinaryExpression node, Term left, Term right) {
    if (node instanceof IsDistinctExpression distinct) {
      return negated(!distinct.isNot(), Term.call("<=>", left, right));
    }
    if (node instanceof LikeExpression like) {
      String name = like.getLikeKeyWord().name().toLowerCase(Locale.ROOT);
      return negated(
          like.isNot(),
          like.getEscape() == null
              ? Term.call(name, left, right)
              : Term.call(name, left, right, term(like.getEscape())));
    }
    String operator = node.getStringExpression().toLowerCase(Locale.ROOT).replace("!=", "<>");
    if (right instanceof Term.Call list && list.name().equals(":list")) {
      List<Term> arguments = new ArrayList<>(List.of(left));
      arguments.addAll(list.arguments());
      return negated(operator.equals("<>"), Term.call(":in", arguments));
    }
    return Term.call(operator, left, right);
  }

  private static Term negated(boolean not, Term term) {
    return not ? Term.call("not", term) : term;
  }

  private WrongCallException unreadable(@Nullable Exception cause) {
    return new WrongCallException(
        "the operators in "
            + Refusals.excerpt(source)
            + " do not fit together. Is a part missing, or are brackets needed?",
        cause);
  }
}
