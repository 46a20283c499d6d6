package io.tenon.compiler.model;

import io.tenon.jobs.error.WrongCallException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Hive sees a pipeline's tables.
 *
 * @param url the HiveServer2 with which each published day is registered, if it is to be
 * @param principal that server's Kerberos principal
 */
public record Hive(String database, @Nullable String url, @Nullable String principal) {
  static final String KEY = "hive";

  private static final Pattern SECRET = Pattern.compile("(?i)password|secret|token=");

  static Hive read(@Nullable Entry block, String pipeline, Placeholders placeholders) {
    Map<String, Entry> given =
        block == null ? Map.of() : block.entries(List.of("database", "register", "principal"));
    Optional<String> url =
        value(
            given.get("register"),
            placeholders,
            "jdbc:hive2://\\S+",
            "jdbc:hive2://HOST:10000/default");
    return new Hive(
        value(given.get("database"), placeholders, "\\w{1,128}", "a name of letters, digits and _")
            .orElse(pipeline.replace('-', '_')),
        url.orElse(null),
        value(given.get("principal"), placeholders, "\\S+@\\S+", "hive/_HOST@REALM")
            .filter(any -> url.isPresent())
            .orElse(null));
  }

  private static Optional<String> value(
      @Nullable Entry entry, Placeholders placeholders, String form, String example) {
    if (entry == null) {
      return Optional.empty();
    }
    try {
      Optional<String> value = entry.text().map(text -> placeholders.parse(text).show());
      if (value.filter(SECRET.asPredicate()).isPresent() && entry.key().equals("register")) {
        entry.mistake(
            "the Hive address holds a secret, which would be written into XML. Leave it out.");
      } else if (value.isPresent() && !value.get().matches(form)) {
        entry.mistake(
            "'" + entry.key() + "' must be like " + example + ", not '" + value.get() + "'.");
      }
      return value;
    } catch (WrongCallException e) {
      entry.mistake(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }
}
