package io.tenon.bench.data;

import static io.tenon.bench.data.Mixer.random;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;

/** A column whose value follows from the row's number, so that files can be written in parallel. */
record Column(String name, Schema schema, Values values) {
  interface Values {
    void write(long row, Encoder out) throws IOException;
  }

  static Column ofLong(String name, LongUnaryOperator value) {
    return new Column(
        name, Schema.create(Schema.Type.LONG), (row, out) -> out.writeLong(value.applyAsLong(row)));
  }

  static Column ofInt(String name, LongUnaryOperator value) {
    return new Column(
        name,
        Schema.create(Schema.Type.INT),
        (row, out) -> out.writeInt((int) value.applyAsLong(row)));
  }

  static Column ofText(String name, LongFunction<String> value) {
    return new Column(
        name, Schema.create(Schema.Type.STRING), (row, out) -> out.writeString(value.apply(row)));
  }

  static Column below(String name, int bound) {
    return ofInt(name, row -> random(name, row) % bound);
  }

  /** A double with two decimals. */
  static Column amount(String name) {
    return new Column(
        name,
        Schema.create(Schema.Type.DOUBLE),
        (row, out) -> out.writeDouble((double) (random(name, row) % 10_000_000) / 100));
  }

  static Column oneOf(String name, String... words) {
    return ofText(name, row -> words[(int) (random(name, row) % words.length)]);
  }

  static Column label(String name, String prefix, int bound) {
    return ofText(name, row -> prefix + random(name, row) % bound);
  }

  static Column twentyHexDigits(String name) {
    HexFormat hex = HexFormat.of();
    return ofText(
        name,
        row -> {
          long bits = Mixer.mix(random(name, row));
          return hex.toHexDigits(bits) + hex.toHexDigits((short) Mixer.mix(bits));
        });
  }

  static Column record(String name, List<Column> fields) {
    List<Schema.Field> declared =
        fields.stream().map(field -> new Schema.Field(field.name, field.schema)).toList();
    return new Column(
        name,
        Schema.createRecord(name, null, "bench", false, declared),
        (row, out) -> {
          for (Column field : fields) {
            field.values.write(row, out);
          }
        });
  }

  /** This column, null in that share of the rows. */
  Column nullIn(int percent) {
    String stream = name + " is null";
    return new Column(
        name,
        Schema.createUnion(Schema.create(Schema.Type.NULL), schema),
        (row, out) -> {
          boolean present = random(stream, row) % 100 >= percent;
          out.writeIndex(present ? 1 : 0);
          if (present) {
            values.write(row, out);
          }
        });
  }

  /** Arrays of up to three of this column's values. */
  Column inArrays() {
    String stream = name + " count";
    return new Column(
        name,
        Schema.createArray(schema),
        (row, out) -> {
          long count = random(stream, row) % 4;
          out.writeArrayStart();
          out.setItemCount(count);
          for (int item = 0; item < count; item++) {
            out.startItem();
            values.write(row * 4 + item, out);
          }
          out.writeArrayEnd();
        });
  }

  /** Gives each row the value that this column has in another row. */
  Column at(LongUnaryOperator other) {
    return new Column(name, schema, (row, out) -> values.write(other.applyAsLong(row), out));
  }
}
