package io.tenon.compiler.model;

import io.tenon.jobs.error.WrongCallException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects what is wrong with a pipeline file, so that it can all be told at once. */
final class Mistakes {
  private static final int MOST_SHOWN = 50;

  private record Mistake(int line, String message) {}

  private final Path file;
  private final Set<Mistake> found = new LinkedHashSet<>();

  Mistakes(Path file) {
    this.file = file;
  }

  /** Line 0 is for a mistake that is on no line. */
  void add(int line, String message) {
    found.add(new Mistake(line, message));
  }

  void add(int line, String step, String message) {
    add(line, "step " + step + ": " + message);
  }

  int count() {
    return found.size();
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw failure();
    }
  }

  WrongCallException failure() {
    StringBuilder message = new StringBuilder(file + " has ");
    message.append(found.size() == 1 ? "a mistake:" : found.size() + " mistakes:");
    found.stream()
        .sorted(Comparator.comparingInt(Mistake::line))
        .limit(MOST_SHOWN)
        .forEach(
            mistake ->
                message
                    .append(mistake.line() == 0 ? "\n  " : "\n  line " + mistake.line() + ": ")
                    .append(mistake.message()));
    return new WrongCallException(message + (found.size() > MOST_SHOWN ? "\n  ..." : ""));
  }
}
