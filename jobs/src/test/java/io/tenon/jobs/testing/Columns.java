package io.tenon.jobs.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** A short notation for the schemas of tests. */
public final class Columns {
  private Columns() {}

  /**
   * A record from text such as {@code id long, price decimal(9/2)?, day date}. A {@code ?} after a
   * type puts null first in a union, and one before it puts null last.
   */
  public static Schema schema(String columns) {
    List<Schema.Field> fields = new ArrayList<>();
    for (String column : columns.split(",\\s*")) {
      String[] words = column.split(" ");
      fields.add(new Schema.Field(words[0], type(words[1])));
    }
    return Schema.createRecord("Row", null, "test", false, fields);
  }

  public static Schema type(String name) {
    if (name.endsWith("?")) {
      return Schema.createUnion(type("null"), type(name.substring(0, name.length() - 1)));
    }
    if (name.startsWith("?")) {
      return Schema.createUnion(type(name.substring(1)), type("null"));
    }
    String[] parts = name.split("[(/)]");
    return switch (parts[0]) {
      case "decimal" ->
          LogicalTypes.decimal(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]))
              .addToSchema(type("bytes"));
      case "enum" ->
          Schema.createEnum(
              "Choice" + Math.abs(name.hashCode()),
              null,
              "test",
              List.of(parts).subList(1, parts.length));
      case "fixed" ->
          Schema.createFixed("Fixed" + parts[1], null, "test", Integer.parseInt(parts[1]));
      case "date", "time-millis" -> logical("int", name);
      case "time-micros",
          "timestamp-millis",
          "timestamp-micros",
          "local-timestamp-millis",
          "local-timestamp-micros" ->
          logical("long", name);
      case "uuid" -> logical("string", name);
      default -> Schema.create(Schema.Type.valueOf(name.toUpperCase(Locale.ROOT)));
    };
  }

  private static Schema logical(String stored, String name) {
    return new Schema.Parser()
        .parse("{\"type\":\"" + stored + "\",\"logicalType\":\"" + name + "\"}");
  }
}
