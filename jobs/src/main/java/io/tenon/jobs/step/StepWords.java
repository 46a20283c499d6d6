package io.tenon.jobs.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.WrongCallException;
import java.net.URLDecoder;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The form in which a word survives the way from a workflow to a job. Oozie trims arguments, drops
 * empty ones and evaluates expressions in them, Hadoop expands them once more, XML has no control
 * characters, and none of them can do arithmetic on days.
 *
 * <p>A word that starts with {@link #MARK} is expanded here: {@code {day-7:yyyyMMdd}} names a day,
 * and {@code %24} a byte of UTF-8. Any other word is taken as it is.
 */
public final class StepWords {
  public static final String MARK = "expand:";
  public static final String ISO_DAY = "yyyy-MM-dd";

  private static final Pattern DAY = Pattern.compile("\\{day(?:-(\\d{1,5}))?(?::([^}]+))?}");
  private static final Pattern FRAGILE =
      Pattern.compile("[$\\p{Cc}\\u2028\\uFFFE\\uFFFF]|#\\{|\\\\[#\\\\]|\\\\\\z");
  private static final Pattern ESCAPED =
      Pattern.compile("[%${}\\\\\\p{Cc}\\u2028\\uFFFE\\uFFFF]|\\A | \\z");

  private StepWords() {}

  /** Whether {@code text} can stand unescaped in a word, next to an expression too. */
  public static boolean isSturdy(String text) {
    return !FRAGILE.matcher(text).find();
  }

  /** {@code text} as a part of a marked word. */
  public static String escape(String text) {
    HexFormat bytes = HexFormat.of().withPrefix("%").withUpperCase();
    return ESCAPED
        .matcher(text)
        .replaceAll(found -> bytes.formatHex(found.group().getBytes(UTF_8)));
  }

  /** A day as a part of a marked word. */
  public static String day(int daysBefore, String pattern) {
    return "{day"
        + (daysBefore == 0 ? "" : "-" + daysBefore)
        + (pattern.equals(ISO_DAY) ? "" : ":" + escape(pattern))
        + "}";
  }

  /** What {@code word} stands for on {@code day}. */
  public static String expand(String word, LocalDate day) {
    if (!word.startsWith(MARK)) {
      return word;
    }
    try {
      return decode(
          DAY.matcher(word.substring(MARK.length()))
              .replaceAll(
                  found -> {
                    int before = found.group(1) == null ? 0 : Integer.parseInt(found.group(1));
                    String pattern = found.group(2) == null ? ISO_DAY : decode(found.group(2));
                    return escape(format(day.minusDays(before), pattern));
                  }));
    } catch (IllegalArgumentException e) {
      throw new WrongCallException("Cannot expand '" + word + "': " + e.getMessage(), e);
    }
  }

  /** {@code day} in a pattern, the same in every locale. */
  public static String format(LocalDate day, String pattern) {
    return pattern.equals(ISO_DAY)
        ? day.toString()
        : DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(day);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
