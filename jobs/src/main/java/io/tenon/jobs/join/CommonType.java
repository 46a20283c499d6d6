package io.tenon.jobs.join;

import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import java.util.EnumSet;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The type of a key that a full join takes from either side. */
final class CommonType {
  private static final int INT_DIGITS = 10;
  private static final int LONG_DIGITS = 19;

  private CommonType() {}

  static Schema of(ValueType left, ValueType right) {
    Schema value = ofValues(left, right);
    return left.isNullable() || right.isNullable() ? ValueType.nullable(value) : value;
  }

  private static Schema ofValues(ValueType left, ValueType right) {
    if (right.kind() == Kind.NULL || left.value().toString().equals(right.value().toString())) {
      return left.value();
    }
    return switch (left.kind()) {
      case NULL -> right.value();
      case TEXT -> Schema.create(Schema.Type.STRING);
      case BYTES -> Schema.create(Schema.Type.BYTES);
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          (left.unitsPerSecond() >= right.unitsPerSecond() ? left : right).value();
      case INT, LONG, FLOAT, DOUBLE, DECIMAL -> ofNumbers(left, right);
      default -> left.value();
    };
  }

  private static Schema ofNumbers(ValueType left, ValueType right) {
    Set<Kind> kinds = EnumSet.of(left.kind(), right.kind());
    if (kinds.contains(Kind.FLOAT) || kinds.contains(Kind.DOUBLE)) {
      return Schema.create(Schema.Type.DOUBLE);
    }
    if (!kinds.contains(Kind.DECIMAL)) {
      return Schema.create(Schema.Type.LONG);
    }
    int scale = Math.max(scale(left), scale(right));
    return LogicalTypes.decimal(Math.max(wholeDigits(left), wholeDigits(right)) + scale, scale)
        .addToSchema(Schema.create(Schema.Type.BYTES));
  }

  private static int scale(ValueType type) {
    return type.kind() == Kind.DECIMAL ? type.scale() : 0;
  }

  private static int wholeDigits(ValueType type) {
    return type.kind() == Kind.DECIMAL
        ? type.precision() - type.scale()
        : type.kind() == Kind.INT ? INT_DIGITS : LONG_DIGITS;
  }
}
