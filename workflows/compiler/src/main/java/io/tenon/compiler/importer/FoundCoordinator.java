package io.tenon.compiler.importer;

import java.util.List;
import java.util.Map;

/**
 * A coordinator, from XML or from Hue. Texts are as written, with Oozie's expressions.
 *
 * @param fields {@code frequency}, {@code start} and {@code timezone}, and any of {@code
 *     should-end} and {@code alert-contact}
 * @param parameters what it is submitted with
 * @param passed what it gives its workflow
 */
record FoundCoordinator(
    String name,
    Map<String, String> fields,
    Map<String, String> parameters,
    Map<String, String> passed,
    List<Event> events) {
  /**
   * A dataset that it waits for or writes.
   *
   * @param instance the empty text, unless it is a single one
   */
  record Event(
      String name,
      boolean isInput,
      String uri,
      String frequency,
      String initial,
      String instance) {}

  /** A field, with the parameters in it filled in. */
  String field(String key) {
    return filled(fields.getOrDefault(key, ""));
  }

  String filled(String text) {
    return Variables.fill(text, parameters);
  }

  /** Whether it is the backfill or the alarm that Tenon writes beside the scheduled one. */
  boolean isDerived() {
    return "true".equals(passed.get("backfill"))
        || (passed.containsKey("flag") && name.endsWith("-alarm"));
  }
}
