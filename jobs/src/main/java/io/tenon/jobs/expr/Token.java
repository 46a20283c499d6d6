package io.tenon.jobs.expr;

import io.tenon.jobs.error.WrongCallException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One word, quoted name, literal or symbol of an expression, and its place in the text. */
record Token(Form form, String text, int start, int end) {
  enum Form {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL
  }

  private static final Pattern NEXT =
      Pattern.compile(
          "(?<word>[\\p{L}_][\\p{L}\\p{N}_]*+)"
              + "|(?<name>\"[^\"]*+\"|`[^`]*+`)"
              + "|(?<text>(?:'[^']*+')++)"
              + "|(?<number>(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?+)(?![\\p{L}_])"
              + "|(?<space>[\\s\\h]++|--[^\\n]*+|/\\*(?s:.*?)\\*/)"
              + "|<=>|<=|>=|<>|!=|==|\\|\\||::|[-+*/%=<>(),.\\[\\]]");

  static List<Token> split(String source) {
    List<Token> tokens = new ArrayList<>();
    Matcher next = NEXT.matcher(source);
    for (int at = 0; at < source.length(); at = next.end()) {
      if (!next.region(at, source.length()).lookingAt()) {
        throw new WrongCallException(unreadable(source, at));
      }
      if (next.group("space") == null) {
        tokens.add(of(next));
      }
    }
    return tokens;
  }

  private static String unreadable(String source, int at) {
    String stop = "cannot read on from " + Refusals.excerpt(source.substring(at));
    return switch (source.charAt(at)) {
      case '\'', '"', '`' -> "the quote at character " + (at + 1) + " is never closed";
      case '‘', '’', '“', '”' -> stop + ". Use straight quotes";
      case '&', '|', '!' -> stop + ". Write 'and', 'or' and 'not' as words";
      default -> stop;
    };
  }

  private static Token of(Matcher found) {
    String text = found.group();
    Form form = found.group("word") != null ? Form.WORD : Form.SYMBOL;
    if (found.group("name") != null) {
      form = Form.QUOTED_NAME;
      text = text.substring(1, text.length() - 1);
    } else if (found.group("text") != null) {
      form = Form.TEXT;
      text = text.substring(1, text.length() - 1).replace("''", "'");
    } else if (found.group("number") != null) {
      form = Form.NUMBER;
    }
    return new Token(form, text, found.start(), found.end());
  }

  /** The keyword or symbol that this could be, in lower case. Empty for anything else. */
  String keyword() {
    return form == Form.WORD || form == Form.SYMBOL ? text.toLowerCase(Locale.ROOT) : "";
  }

  boolean isName() {
    return form == Form.WORD || form == Form.QUOTED_NAME;
  }
}
