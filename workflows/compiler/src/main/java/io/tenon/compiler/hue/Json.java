package io.tenon.compiler.hue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** The small shapes that recur in Hue's documents. */
final class Json {
  private Json() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /** {@code [{"value": ...}]} */
  static ArrayNode values(List<String> values) {
    ArrayNode list = array();
    values.forEach(value -> list.addObject().put("value", value));
    return list;
  }

  /** {@code [{"name": ..., "value": ...}]} */
  static ArrayNode named(Map<String, String> values) {
    ArrayNode list = array();
    values.forEach((name, value) -> list.addObject().put("name", name).put("value", value));
    return list;
  }

  static ArrayNode noSla() {
    return sla(false, Map.of("nominal-time", "${nominal_time}", "should-end", "${30 * MINUTES}"));
  }

  /** Hue reads these by position, so every key is there. */
  static ArrayNode sla(boolean enabled, Map<String, String> values) {
    ArrayNode list = array();
    list.addObject().put("key", "enabled").put("value", enabled);
    for (String key :
        List.of(
            "nominal-time",
            "should-start",
            "should-end",
            "max-duration",
            "alert-events",
            "alert-contact",
            "notification-msg",
            "upstream-apps")) {
      list.addObject().put("key", key).put("value", values.getOrDefault(key, ""));
    }
    return list;
  }
}
