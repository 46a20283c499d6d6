package io.tenon.cli.report;

import io.tenon.compiler.status.State;
import java.util.ArrayDeque;
import java.util.Deque;

/** Builds markup. Whatever is given as text or as an attribute's value is escaped. */
final class Html {
  private final StringBuilder markup = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /** Starts an element. Attributes come as name, value, name, value. */
  Html open(String tag, Object... attributes) {
    open.push(tag);
    return lone(tag, attributes);
  }

  /** An element that has no end tag. */
  Html lone(String tag, Object... attributes) {
    markup.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      markup.append(' ').append(attributes[i]).append("=\"");
      text(attributes[i + 1].toString());
      markup.append('"');
    }
    markup.append('>');
    return this;
  }

  Html close() {
    markup.append("</").append(open.pop()).append('>');
    return this;
  }

  /** A whole element that holds only text. */
  Html leaf(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close();
  }

  Html text(String text) {
    for (int i = 0; i < text.length(); i++) {
      switch (text.charAt(i)) {
        case '&' -> markup.append("&amp;");
        case '<' -> markup.append("&lt;");
        case '>' -> markup.append("&gt;");
        case '"' -> markup.append("&quot;");
        default -> markup.append(text.charAt(i));
      }
    }
    return this;
  }

  /** The page's own style and script. Never a user's text. */
  Html verbatim(String own) {
    markup.append(own);
    return this;
  }

  /** A state's colour and sign. */
  Html mark(State state) {
    return leaf("span", "", "class", "mark " + state, "role", "img", "aria-label", state);
  }

  /** Starts a table, with its row of headings. */
  Html table(String... headings) {
    open("table").open("tr");
    for (String heading : headings) {
      leaf("th", heading);
    }
    return close();
  }

  @Override
  public String toString() {
    return markup.toString();
  }
}
