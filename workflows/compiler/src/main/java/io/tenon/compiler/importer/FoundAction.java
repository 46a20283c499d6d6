package io.tenon.compiler.importer;

import java.util.List;
import java.util.Map;

/**
 * A node of a workflow that does or decides something. Texts are as written, with Oozie's
 * expressions.
 *
 * @param type such as {@code java}, {@code hive2} or {@code decision}
 * @param fields single values under the names of Oozie's elements, such as {@code main-class}
 * @param arguments a Java action's arguments, or a Hive action's parameters
 * @param extras the other elements that it has, each as its name, a space and its value
 * @param followsFailure whether only a failure leads to it
 */
record FoundAction(
    String name,
    String type,
    Map<String, String> fields,
    List<String> arguments,
    Map<String, String> properties,
    List<String> extras,
    boolean followsFailure) {
  String field(String key) {
    return fields.getOrDefault(key, "");
  }
}
