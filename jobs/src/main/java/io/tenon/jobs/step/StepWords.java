package io.tenon.jobs.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Placeholder;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * The form in which a word survives the way from a workflow to a job. Oozie trims arguments, drops
 * empty ones and evaluates expressions in them, Hadoop expands them once more, XML has no control
 * characters, and none of them can do arithmetic on days.
 *
 * <p>A word that starts with {@link #MARK} is expanded here: {@code {day-7:yyyyMMdd}} names the day
 * of the seventh period back, and {@code %24} a byte of UTF-8. Any other word is taken as it is.
 */
public final class StepWords {
  public static final String MARK = "expand:";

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

  /** A placeholder as a part of a marked word. */
  public static String written(Placeholder placeholder) {
    return (placeholder.pattern().equals(placeholder.grain().pattern())
            ? placeholder
            : placeholder.withPattern(escape(placeholder.pattern())))
        .toString();
  }

  /** What {@code word} stands for when {@code period} is built. */
  public static String expand(String word, Period period) {
    if (!word.startsWith(MARK)) {
      return word;
    }
    try {
      return decode(
          Placeholder.replace(
              word.substring(MARK.length()),
              found -> escape(found.withPattern(decode(found.pattern())).render(period))));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new WrongCallException("Cannot expand '" + word + "': " + e.getMessage(), e);
    }
  }

  /** The reverse of {@link #escape}. */
  public static String decode(String text) {
    return text.indexOf('%') < 0 ? text : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
