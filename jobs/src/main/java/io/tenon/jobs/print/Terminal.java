package io.tenon.jobs.print;

import java.util.Arrays;

/** How text looks on a terminal. */
public final class Terminal {
  /** The first and last code point of each run that takes two cells: East Asian text and emoji. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF,
    0xFE10, 0xFE19, 0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680,
    0x1F6FF, 0x1F900, 0x1FAFF, 0x20000, 0x3FFFD
  };

  private static final int LONGEST_QUOTE = 60;

  private Terminal() {}

  /** The text with control characters spelled out, so that data cannot move the cursor. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      switch (next) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> {
          if (Character.isISOControl(next)) {
            shown.append(String.format("\\%03o", (int) next));
          } else {
            shown.append(next);
          }
        }
      }
    }
    return shown.toString();
  }

  /** The start of some data, in single quotes, for a message. */
  public static String quoted(String text) {
    boolean cut = text.length() > LONGEST_QUOTE;
    return "'" + visible(cut ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
  }

  static int width(String text) {
    return text.codePoints().map(Terminal::width).sum();
  }

  private static int width(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    int place = Arrays.binarySearch(WIDE, codePoint);
    return place >= 0 || (-place - 1) % 2 == 1 ? 2 : 1;
  }
}
