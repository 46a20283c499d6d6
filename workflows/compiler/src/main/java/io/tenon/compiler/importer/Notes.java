package io.tenon.compiler.importer;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that a pipeline file does not say as the workflow did, each with the reason. */
final class Notes {
  static final String NO_KEY = "a pipeline has no key for it";

  private final Set<String> lines = new LinkedHashSet<>();

  void leftOut(String what, String reason) {
    add(what + " is left out: " + reason + ".");
  }

  /** Each is one line, so that it can be a comment. */
  void add(String sentence) {
    lines.add(
        sentence.replaceAll("[\\s\\p{Cc}\\u2028\\u2029]+", " ").replaceFirst("([.?])\\.$", "$1"));
  }

  List<String> lines() {
    return List.copyOf(lines);
  }
}
