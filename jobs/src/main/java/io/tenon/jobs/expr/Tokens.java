package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import java.util.List;

/** A position in the tokens of one flag's text. */
final class Tokens {
  private final String source;
  private final List<Token> tokens;
  private final Token end;
  private int position;

  Tokens(String source) {
    this.source = source;
    tokens = Token.split(source);
    end = new Token(Token.Form.SYMBOL, "", source.length(), source.length());
  }

  Token peek(int ahead) {
    return position + ahead < tokens.size() ? tokens.get(position + ahead) : end;
  }

  Token take() {
    Token taken = peek(0);
    position++;
    return taken;
  }

  boolean atEnd() {
    return position >= tokens.size();
  }

  /** Whether these keywords or symbols come next. */
  boolean at(String... keywords) {
    for (int i = 0; i < keywords.length; i++) {
      if (!peek(i).keyword().equals(keywords[i])) {
        return false;
      }
    }
    return true;
  }

  /** Moves past these keywords or symbols if they come next. */
  boolean accept(String... keywords) {
    boolean found = at(keywords);
    position += found ? keywords.length : 0;
    return found;
  }

  void expect(String keyword) {
    if (!accept(keyword)) {
      throw unexpected("'" + keyword + "'");
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw unexpected("an operator or the end");
    }
  }

  String name(String wanted) {
    if (!peek(0).isName()) {
      throw unexpected(wanted);
    }
    return take().text();
  }

  /** The text from {@code first} to the last token taken. */
  String textSince(Token first) {
    return source.substring(first.start(), tokens.get(position - 1).end());
  }

  WrongCallException unexpected(String wanted) {
    return new WrongCallException(
        "expected "
            + wanted
            + (atEnd()
                ? " at the end of " + Refusals.excerpt(source)
                : " at " + Refusals.excerpt(source.substring(peek(0).start()))));
  }
}
