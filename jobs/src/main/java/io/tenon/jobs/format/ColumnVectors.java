package io.tenon.jobs.format;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.Conversion;
import io.tenon.jobs.table.Conversions;
import io.tenon.jobs.table.Fields;
import io.tenon.jobs.vector.ConstantVector;
import io.tenon.jobs.vector.FlatVector;
import io.tenon.jobs.vector.RowBuffer;
import io.tenon.jobs.vector.Vector;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Makes the vectors of one of a table's columns from a columnar file. Primitives of the table's own
 * type go straight into a vector. All else becomes Avro bytes, and is converted as Avro files are.
 */
final class ColumnVectors {
  private final ValueType type;
  private final String name;
  private final Optional<Integer> source;
  private final boolean keepsValues;
  private final Source next;

  private interface Source {
    Vector take(int count) throws IOException;
  }

  ColumnVectors(ColumnarFile file, Schema table, int position) {
    Schema.Field wanted = table.getFields().get(position);
    type = ValueType.of(wanted.schema());
    name = wanted.name();
    Schema own = file.writtenAs().orElse(file.schema());
    source = Fields.counterpart(wanted, table, own).map(Schema.Field::pos);
    if (source.isEmpty()) {
      Vector absent = absent(wanted);
      keepsValues = false;
      next = count -> absent;
      return;
    }
    Schema stored = file.schema().getFields().get(source.get()).schema();
    Schema meant = own.getFields().get(source.get()).schema();
    ColumnarFile.Column column = file.column(source.get());
    keepsValues = isValueOf(stored) && isValueOf(meant);
    FlatVector flat = keepsValues && column.isFlat() ? FlatVector.of(type) : null;
    next =
        flat != null
            ? count -> filled(column, flat, count)
            : encoded(column, wanted, conversion(stored, meant));
  }

  /** The file's column, unless the file has none of this name. */
  Optional<Integer> source() {
    return source;
  }

  /** Whether the file's values are the table's as they are. */
  boolean keepsValues() {
    return keepsValues;
  }

  Vector next(int count) throws IOException {
    return next.take(count);
  }

  private boolean isValueOf(Schema stored) {
    return Conversions.storeAlike(ValueType.of(stored).value(), type.value());
  }

  private Vector filled(ColumnarFile.Column column, FlatVector vector, int count)
      throws IOException {
    vector.reserve(new int[] {count - 1}, 1);
    column.fill(vector, count);
    for (int row = 0; !type.isNullable() && row < count; row++) {
      if (vector.nulls[row]) {
        throw new RunFailedException(
            "column '" + name + "' has a null, which its type does not allow");
      }
    }
    return vector;
  }

  private @Nullable Conversion conversion(Schema stored, Schema meant) {
    Conversion restored =
        Conversions.storeAlike(stored, meant) ? null : Conversions.ofPlain(stored, meant, name);
    if (Conversions.storeAlike(meant, type.declared())) {
      return restored;
    }
    Conversion widened = Conversions.between(meant, type.declared(), name);
    return restored == null ? widened : restored.andThen(widened);
  }

  private static Source encoded(
      ColumnarFile.Column column, Schema.Field wanted, @Nullable Conversion conversion) {
    RowBuffer values = new RowBuffer(Schemas.record("Column", List.of(wanted)));
    ByteSink stored = new ByteSink();
    ByteCursor cursor = new ByteCursor();
    return count -> {
      for (int row = 0; row < count; row++) {
        if (conversion == null) {
          column.write(row, values.buffer());
        } else {
          stored.clear();
          column.write(row, stored);
          conversion.convert(cursor.at(stored.array(), 0), values.buffer());
        }
        values.endRow();
      }
      return values.drain().column(0);
    };
  }

  /** The column's default, or else null. */
  private static Vector absent(Schema.Field wanted) {
    ByteSink value = new ByteSink();
    Conversions.between(
            Schemas.record("None", List.of()), Schemas.record("Column", List.of(wanted)))
        .convert(new ByteCursor(), value);
    ValueCodec codec = new ValueCodec(wanted.schema());
    return new ConstantVector(codec.type(), codec.read(new ByteCursor().at(value.array(), 0)));
  }
}
