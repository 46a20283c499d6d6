package io.tenon.bench.textbook;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Where a table's key columns are. */
final class KeyColumns {
  private final Schema table;
  private final int[] positions;

  private KeyColumns(Schema table, String[] names) {
    this.table = table;
    positions = Arrays.stream(names).mapToInt(name -> table.getField(name).pos()).toArray();
  }

  static KeyColumns left(Configuration settings) throws IOException {
    return new KeyColumns(
        AvroTables.schema(settings, Textbook.LEFT), settings.getStrings(Textbook.LEFT_KEY));
  }

  static KeyColumns right(Configuration settings) throws IOException {
    return new KeyColumns(
        AvroTables.schema(settings, Textbook.RIGHT), settings.getStrings(Textbook.RIGHT_KEY));
  }

  Schema table() {
    return table;
  }

  List<Schema.Field> fields() {
    return IntStream.of(positions).mapToObj(table.getFields()::get).toList();
  }

  boolean hasNull(GenericRecord row) {
    for (int position : positions) {
      if (row.get(position) == null) {
        return true;
      }
    }
    return false;
  }

  /** The row's key, for a hash table. There is none if a part of it is null. */
  @Nullable Object of(GenericRecord row) {
    if (positions.length == 1) {
      return row.get(positions[0]);
    }
    if (hasNull(row)) {
      return null;
    }
    Object[] parts = new Object[positions.length];
    Arrays.setAll(parts, part -> row.get(positions[part]));
    return Arrays.asList(parts);
  }

  void copy(GenericRecord row, GenericRecord key) {
    for (int part = 0; part < positions.length; part++) {
      key.put(part, row.get(positions[part]));
    }
  }
}
