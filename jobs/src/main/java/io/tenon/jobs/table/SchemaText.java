package io.tenon.jobs.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.Schemas;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Parses the schemas of tables, which are records of bounded depth. */
public final class SchemaText {
  /** How deep records, arrays and maps may lie inside one another. */
  public static final int MAX_NESTING = 100;

  private static final int MAX_REMEMBERED = 256;

  // Thousands of files and manifests share a handful of schemas.
  private static final Map<String, Schema> PARSED = new ConcurrentHashMap<>();

  private SchemaText() {}

  /** Parses a user's {@code .avsc} file, called {@code source} in messages. */
  public static Schema parse(byte[] content, String source) {
    try {
      return checked(new Schema.Parser().parse(new String(content, UTF_8).replace("\uFEFF", "")));
    } catch (RuntimeException e) {
      throw new WrongCallException(source + " is not a usable Avro schema: " + reason(e), e);
    }
  }

  /** Parses a schema stored with data. Like Avro's own reader, it bears odd names and defaults. */
  static Schema parseStored(String text, String source) {
    Schema known = PARSED.get(text);
    if (known != null) {
      return known;
    }
    try {
      Schema schema =
          checked(
              new Schema.Parser(NameValidator.NO_VALIDATION)
                  .setValidateDefaults(false)
                  .parse(text));
      if (PARSED.size() >= MAX_REMEMBERED) {
        PARSED.clear();
      }
      PARSED.put(text, schema);
      return schema;
    } catch (RuntimeException e) {
      throw new RunFailedException("The schema in " + source + " is not usable: " + reason(e), e);
    }
  }

  private static Schema checked(Schema schema) {
    if (schema.getType() != Schema.Type.RECORD) {
      throw new AvroRuntimeException(
          "a table's rows must be records, and these are of type " + schema.getType().getName());
    }
    height(schema, 0, new IdentityHashMap<>());
    return schema;
  }

  /** The levels in and below {@code type}. A type that refers to itself is counted once. */
  private static int height(Schema type, int above, IdentityHashMap<Schema, Integer> heights) {
    Integer height = heights.get(type);
    if (height == null) {
      List<Schema> parts = Schemas.parts(type);
      int own = type.isUnion() || parts.isEmpty() ? 0 : 1;
      requireShallow(above + own);
      heights.put(type, 0);
      int below = 0;
      for (Schema part : parts) {
        below = Math.max(below, height(part, above + own, heights));
      }
      height = own + below;
      heights.put(type, height);
    }
    requireShallow(above + height);
    return height;
  }

  private static void requireShallow(int levels) {
    if (levels > MAX_NESTING) {
      throw new AvroRuntimeException(tooDeep());
    }
  }

  private static String tooDeep() {
    return "its nesting is deeper than the limit of " + MAX_NESTING + " levels";
  }

  private static String reason(RuntimeException failure) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    String message = String.valueOf(cause.getMessage());
    // The JSON parser has a limit of its own, which is far beyond ours.
    return message.contains("nesting depth")
        ? tooDeep()
        : message.replaceAll("\\[Source: [^;]*; ", "[").replaceAll("\\s+", " ");
  }
}
