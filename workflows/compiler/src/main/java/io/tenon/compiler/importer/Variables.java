package io.tenon.compiler.importer;

import io.tenon.jobs.error.WrongCallException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the plain {@code ${name}} of Oozie's properties. */
final class Variables {
  private static final Pattern PLAIN = Pattern.compile("\\$\\{(\\w+)}");
  private static final int LONGEST = 1 << 20;

  private Variables() {}

  /** One that has no value, or that leads back to itself, stays as it is. */
  static String fill(String text, Map<String, String> values) {
    return PLAIN
        .matcher(text)
        .replaceAll(
            found -> {
              Map<String, String> others = new HashMap<>(values);
              String value = others.remove(found.group(1));
              String filled = value == null ? found.group() : fill(value, others);
              if (filled.length() > LONGEST) {
                throw new WrongCallException(
                    found.group() + " is over the limit of 1 MB once it is filled in.");
              }
              return Matcher.quoteReplacement(filled);
            });
  }
}
