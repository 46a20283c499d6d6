package io.tenon.jobs.expr;

import java.util.ArrayList;
import java.util.List;

/**
 * One bracket level of an expression: operands, and the operators between them. JSqlParser sees the
 * operands only as numbered names. On whole expressions its time grows exponentially with nesting,
 * it reserves hundreds of words, and it reads {@code a in (1) and b} as {@code a in ((1) and b)}.
 */
final class Operators {
  private final List<Term> operands = new ArrayList<>();
  private final StringBuilder line = new StringBuilder();
  private int operators;

  void operand(Term term) {
    line.append(" p").append(operands.size());
    operands.add(term);
  }

  void operator(String words) {
    if (++operators > 4 * Term.MAX_DEPTH) {
      throw Term.tooLong();
    }
    line.append(' ').append(words);
  }

  /** IN, written as a comparison with a list, which has the same precedence. */
  void membership(String comparison, List<Term> values) {
    operator(comparison);
    operand(Term.call(":list", values));
  }

  /** The tree of this level. With no operator, the parser is not even loaded. */
  Term parse(String source) {
    return operators == 0
        ? operands.get(0)
        : new OperatorTree(operands, source).parse(line.toString());
  }
}
