package io.tenon.jobs.row;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;

/**
 * Gives a usable precision to decimals that lack one, such as Kafka Connect's decimal(64,127). Avro
 * takes those for plain bytes, though the scale alone says what their values are.
 */
public final class Decimals {
  /** What Kafka Connect declares for a number of any size. */
  private static final int UNSTATED_DIGITS = 64;

  private static final int MOST_SCALE = 1000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private Decimals() {}

  /** The schema in {@code text}, as {@code parser} reads it once its decimals are valid. */
  public static Schema parse(String text, Function<String, Schema> parser) {
    Schema schema = parser.apply(text);
    if (!text.contains("\"decimal\"")) {
      return schema;
    }
    try {
      JsonNode json = JSON.readTree(schema.toString());
      return mend(json) ? parser.apply(json.toString()) : schema;
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("Avro writes JSON", e);
    }
  }

  private static boolean mend(JsonNode json) {
    boolean mended = json instanceof ObjectNode type && !type.has("name") && mendBytes(type);
    Iterable<JsonNode> inner =
        json.isObject()
            ? List.of(
                json.path("type"), json.path("fields"), json.path("items"), json.path("values"))
            : json;
    for (JsonNode part : inner) {
      mended |= mend(part);
    }
    return mended;
  }

  private static boolean mendBytes(ObjectNode type) {
    int scale = type.path("scale").asInt(-1);
    int precision = type.path("precision").asInt(0);
    if (!type.path("logicalType").asText().equals("decimal")
        || !type.path("type").asText().equals("bytes")
        || !type.path("scale").isInt()
        || scale < 0
        || scale > MOST_SCALE
        || (type.path("precision").isInt() && precision >= Math.max(1, scale))) {
      return false;
    }
    // Such a precision counts significant digits, all of which may stand before the point.
    type.put("precision", scale + (precision > 0 ? precision : UNSTATED_DIGITS));
    return true;
  }
}
