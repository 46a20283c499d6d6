package io.tenon.jobs.job;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.Published;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/**
 * Refuses a day that readers of a step's earlier days could not read with them. Those readers, Hive
 * and Spark among them, resolve schemas by Avro's rules, which know nothing of logical types.
 */
final class SchemaDrift {
  private static final Set<Kind> WHOLE = EnumSet.of(Kind.INT, Kind.LONG);
  private static final Set<Kind> FLOATING = EnumSet.of(Kind.FLOAT, Kind.DOUBLE);

  private final Set<List<String>> visited = new HashSet<>();
  private final List<String> breaks = new ArrayList<>();

  private SchemaDrift() {}

  static void refuse(Published earlier, Schema schema) {
    SchemaDrift drift = new SchemaDrift();
    if (!earlier.manifest().schema().equals(schema)) {
      drift.compareRecords(earlier.manifest().schema(), schema, "");
    }
    if (!drift.breaks.isEmpty()) {
      throw new WrongCallException(
          String.format(
              "The new schema would break readers of the earlier days, such as %s: %s. Allow it"
                  + " with --allow-schema-change, or rebuild those days first.",
              earlier.folder().getName(), String.join("; ", drift.breaks)));
    }
  }

  private void compareRecords(Schema before, Schema after, String prefix) {
    if (!visited.add(List.of(before.getFullName(), after.getFullName()))) {
      return;
    }
    for (Schema.Field old : before.getFields()) {
      Optional<Schema.Field> now =
          Schemas.find(after, old.name())
              .or(
                  () ->
                      after.getFields().stream()
                          .filter(field -> field.aliases().contains(old.name()))
                          .findFirst());
      if (now.isEmpty()) {
        breaks.add("column '" + prefix + old.name() + "' is gone");
      } else {
        compare(ValueType.of(old.schema()), ValueType.of(now.get().schema()), prefix + old.name());
      }
    }
  }

  private void compare(ValueType before, ValueType after, String column) {
    Kind kind = before.kind() == after.kind() ? before.kind() : Kind.NULL;
    switch (kind) {
      case RECORD -> compareRecords(before.value(), after.value(), column + ".");
      case ARRAY, MAP -> compare(inner(before), inner(after), column);
      default -> {
        if (!keepsValues(before, after)) {
          breaks.add(
              "column '"
                  + column
                  + "' was "
                  + before.describe()
                  + " and is now "
                  + after.describe());
        }
      }
    }
  }

  private static ValueType inner(ValueType collection) {
    return ValueType.of(Schemas.parts(collection.value()).get(0));
  }

  private static boolean keepsValues(ValueType before, ValueType after) {
    Set<Kind> kinds = EnumSet.of(before.kind(), after.kind());
    if (kinds.contains(Kind.NULL) || WHOLE.containsAll(kinds) || FLOATING.containsAll(kinds)) {
      return true;
    }
    if (kinds.equals(EnumSet.of(Kind.DECIMAL))) {
      return before.scale() == after.scale()
          && before.value().getType() == after.value().getType()
          && size(before) == size(after);
    }
    if (kinds.equals(EnumSet.of(Kind.MIXED))) {
      return branches(after).containsAll(branches(before));
    }
    return before.describe().equals(after.describe()) && size(before) == size(after);
  }

  private static int size(ValueType type) {
    return type.value().getType() == Schema.Type.FIXED ? type.value().getFixedSize() : 0;
  }

  private static Set<String> branches(ValueType union) {
    return union.value().getTypes().stream()
        .filter(branch -> !branch.isNullable())
        .map(branch -> ValueType.of(branch).describe())
        .collect(Collectors.toSet());
  }
}
