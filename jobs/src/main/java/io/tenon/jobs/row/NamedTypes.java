package io.tenon.jobs.row;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Gathers types from several schemas into one, where a name may have only one definition. */
final class NamedTypes {
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Schema> copies = new HashMap<>();

  /** A copy of {@code type}, in which a name already given to another definition gets a number. */
  Schema admit(Schema type) {
    return switch (type.getType()) {
      case RECORD, ENUM, FIXED -> admitNamed(type);
      case ARRAY -> withProperties(type, Schema.createArray(admit(type.getElementType())));
      case MAP -> withProperties(type, Schema.createMap(admit(type.getValueType())));
      case UNION -> Schema.createUnion(type.getTypes().stream().map(this::admit).toList());
      default -> type;
    };
  }

  String freeName(String wanted) {
    String name = wanted;
    for (int number = 2; !taken.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  private Schema admitNamed(Schema type) {
    String definition = type.toString();
    Schema known = copies.get(definition);
    if (known != null) {
      return known;
    }
    String name = freeName(type.getFullName());
    Schema copy =
        switch (type.getType()) {
          case ENUM ->
              Schema.createEnum(
                  name, type.getDoc(), null, type.getEnumSymbols(), type.getEnumDefault());
          case FIXED -> Schema.createFixed(name, type.getDoc(), null, type.getFixedSize());
          default -> Schema.createRecord(name, type.getDoc(), null, type.isError());
        };
    copies.put(definition, copy);
    if (type.getType() == Schema.Type.RECORD) {
      copy.setFields(
          type.getFields().stream()
              .map(field -> new Schema.Field(field, admit(field.schema())))
              .toList());
    }
    return withProperties(type, copy);
  }

  private static Schema withProperties(Schema original, Schema copy) {
    copy.addAllProps(original);
    LogicalType logical = LogicalTypes.fromSchemaIgnoreInvalid(copy);
    return logical == null ? copy : logical.addToSchema(copy);
  }
}
