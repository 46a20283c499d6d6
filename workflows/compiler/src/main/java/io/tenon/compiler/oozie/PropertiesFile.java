package io.tenon.compiler.oozie;

import java.util.Map;
import java.util.stream.Collectors;

/** Writes a {@code job.properties} that both Oozie's client and Hue's plainer reader understand. */
final class PropertiesFile {
  private PropertiesFile() {}

  /** {@code notes} are comments for the file's head, under the empty key, and for its keys. */
  static String write(Map<String, String> properties, Map<String, String> notes) {
    StringBuilder file = new StringBuilder(comment(notes.getOrDefault("", "")));
    properties.forEach(
        (name, value) -> {
          if (notes.containsKey(name)) {
            file.append('\n').append(comment(notes.get(name)));
          }
          file.append(name).append('=').append(value).append('\n');
        });
    return file.toString();
  }

  /** Hue takes any line with one equals sign for a property, so notes must have none. */
  private static String comment(String note) {
    return note.lines().map(line -> "# " + line + "\n").collect(Collectors.joining());
  }
}
