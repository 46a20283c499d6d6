package io.tenon.jobs.history;

import io.tenon.jobs.expr.Types;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.MergedSchema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * The tracked columns of a history: those of all its days, in the order in which they first appear.
 * It depends on the days' schemas alone, so a correction can take a column away again.
 */
record Layout(Schema columns) implements Serializable {
  static final String VALID_FROM = "valid_from";
  static final String VALID_TO = "valid_to";

  /** Merges schemas, given in day order with the words that name each in a message. */
  static Layout of(Map<Schema, String> days) {
    List<Schema.Field> firsts = new ArrayList<>();
    for (Schema day : days.keySet()) {
      Schema known = Schemas.record("History", firsts);
      day.getFields().stream()
          .filter(field -> counterpart(field.name(), day, known).isEmpty())
          .forEach(firsts::add);
    }
    Schema names = Schemas.record("History", firsts);
    List<Schema.Field> fields = new ArrayList<>();
    for (Schema.Field first : firsts) {
      MergedSchema merged = new MergedSchema();
      boolean lacking = false;
      for (Map.Entry<Schema, String> day : days.entrySet()) {
        Optional<Schema.Field> column = counterpart(first.name(), names, day.getKey());
        lacking |= column.isEmpty();
        column.ifPresent(found -> merged.add(alone(first.name(), found.schema()), day.getValue()));
      }
      Schema type = merged.result().getFields().get(0).schema();
      fields.add(
          Schemas.field(first.name(), lacking ? ValueType.nullable(type) : type, first.doc()));
    }
    return new Layout(Schemas.record("History", fields));
  }

  /** The published table's schema: these columns, then the two dates. */
  Schema tableSchema() {
    List<Schema.Field> fields = new ArrayList<>(columns.getFields());
    Schema date = Types.DATE.declared();
    fields.add(Schemas.field(VALID_FROM, date, "The first day on which this version was valid"));
    fields.add(
        Schemas.field(
            VALID_TO,
            ValueType.nullable(date),
            "The first day on which it no longer was. Null while it is open"));
    return Schemas.record("History", fields);
  }

  /** The column of {@code other} that a column of {@code own} is, in any letter case. */
  static Optional<Schema.Field> counterpart(String name, Schema own, Schema other) {
    return Schemas.find(other, name)
        .filter(found -> found.name().equals(name) || own.getField(found.name()) == null);
  }

  static Schema alone(String name, Schema type) {
    return Schemas.record("Column", List.of(new Schema.Field(name, type)));
  }
}
