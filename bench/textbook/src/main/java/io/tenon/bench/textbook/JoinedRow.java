package io.tenon.bench.textbook;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.hadoop.conf.Configuration;

/** One reused output record: the left columns, then the right ones without the key. */
final class JoinedRow {
  private final int leftColumns;
  private final int[] rightColumns;
  private final AvroKey<GenericRecord> joined;

  JoinedRow(Configuration settings) throws IOException {
    List<Schema.Field> left = AvroTables.schema(settings, Textbook.LEFT).getFields();
    KeyColumns rightKey = KeyColumns.right(settings);
    List<Schema.Field> right =
        rightKey.table().getFields().stream()
            .filter(field -> !rightKey.fields().contains(field))
            .toList();
    leftColumns = left.size();
    rightColumns = right.stream().mapToInt(Schema.Field::pos).toArray();
    List<Schema.Field> fields =
        Stream.concat(left.stream(), right.stream())
            .map(field -> new Schema.Field(field, field.schema()))
            .toList();
    joined =
        new AvroKey<>(
            new GenericData.Record(Schema.createRecord("joined", null, "bench", false, fields)));
  }

  Schema schema() {
    return joined.datum().getSchema();
  }

  AvroKey<GenericRecord> of(GenericRecord left, GenericRecord right) {
    GenericRecord row = joined.datum();
    for (int column = 0; column < leftColumns; column++) {
      row.put(column, left.get(column));
    }
    for (int column = 0; column < rightColumns.length; column++) {
      row.put(leftColumns + column, right.get(rightColumns[column]));
    }
    return joined;
  }
}
