package io.tenon.jobs.history;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.table.Conversion;
import io.tenon.jobs.table.Conversions;
import io.tenon.jobs.table.MergedSchema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * Rewrites rows of a day, or of an earlier version of the table, in a {@link Layout}. The result is
 * canonical, so that rows with equal values have equal bytes. For one thread.
 */
final class LayoutWriter {
  private interface Column {
    void write(Row row, ByteSink out);
  }

  private final Column[] columns;
  private final boolean unchanged;

  LayoutWriter(Schema source, Layout layout) {
    List<Column> writers = new ArrayList<>();
    boolean alike = true;
    for (Schema.Field target : layout.columns().getFields()) {
      Optional<Schema.Field> found = Layout.counterpart(target.name(), layout.columns(), source);
      boolean copied =
          found.isPresent()
              && Conversions.storeAlike(found.get().schema(), target.schema())
              && Canonical.hasOneForm(target.schema());
      if (found.isEmpty()) {
        ValueCodec codec = new ValueCodec(target.schema());
        writers.add((row, out) -> codec.write(null, out));
      } else if (copied) {
        int position = found.get().pos();
        writers.add((row, out) -> row.copy(position, position + 1, out));
      } else {
        writers.add(converted(found.get(), target.schema()));
      }
      alike &= copied && found.orElseThrow().pos() == target.pos();
    }
    columns = writers.toArray(Column[]::new);
    unchanged = alike;
  }

  void write(Row row, ByteSink out) {
    if (unchanged) {
      row.copy(0, columns.length, out);
      return;
    }
    for (Column column : columns) {
      column.write(row, out);
    }
  }

  private static Column converted(Schema.Field source, Schema target) {
    Conversion canonical = Canonical.of(target);
    Conversion conversion =
        Conversions.storeAlike(source.schema(), target)
            ? canonical
            : chain(retyped(source, target), canonical);
    return (row, out) -> conversion.convert(row.cursor(source.pos()), out);
  }

  /** A correction can make a type narrower, or another. What is left of the table fits it still. */
  private static Conversion retyped(Schema.Field source, Schema target) {
    MergedSchema merged = new MergedSchema();
    try {
      merged.add(Layout.alone(source.name(), target), "");
      merged.add(Layout.alone(source.name(), source.schema()), "");
    } catch (RunFailedException noWiderType) {
      return byValue(source.schema(), target);
    }
    Schema wide = merged.result().getFields().get(0).schema();
    Conversion widen =
        Conversions.between(Layout.alone(source.name(), source.schema()), merged.result());
    return Conversions.storeAlike(wide, target) ? widen : chain(widen, byValue(wide, target));
  }

  private static Conversion byValue(Schema from, Schema to) {
    ValueCodec reader = new ValueCodec(from);
    ValueCodec writer = new ValueCodec(to);
    boolean whole = writer.type().kind() == Kind.LONG;
    return (in, out) -> {
      Object value = reader.read(in);
      writer.write(whole && value instanceof Double real ? new BigDecimal(real) : value, out);
    };
  }

  private static Conversion chain(Conversion first, Conversion second) {
    ByteSink between = new ByteSink();
    ByteCursor cursor = new ByteCursor();
    return (in, out) -> {
      between.clear();
      first.convert(in, between);
      second.convert(cursor.at(between.array(), 0), out);
    };
  }
}
