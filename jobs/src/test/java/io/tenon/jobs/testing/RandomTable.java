package io.tenon.jobs.testing;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Seeded tables of any type. Values come from small pools, so that keys repeat and meet. */
public final class RandomTable {
  /** Types, as {@link Columns} names them. Those of one family can be compared with each other. */
  public static final List<List<String>> FAMILIES =
      List.of(
          List.of("int", "long"),
          List.of("int", "long", "float", "double", "decimal(9/2)", "decimal(24/4)"),
          List.of("string", "string", "enum(b/a/Z/ab)"),
          List.of("bytes", "fixed(2)"),
          List.of("boolean"),
          List.of("date"),
          List.of("time-millis", "time-micros"),
          List.of("timestamp-millis", "timestamp-micros"),
          List.of("local-timestamp-millis", "local-timestamp-micros"));

  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "b",
          "Z",
          "ab",
          "a,",
          "a\0",
          "a\0b",
          "a\1",
          "上海",
          "\uFB01",
          "\uD834\uDD1E",
          "a long common start 1",
          "a long common start 2");

  // Both sides of a join may get a "Part" or a "Node", with different fields.
  private static final List<String> NESTED =
      List.of(
          "{'type':'array','items':['null','long']}",
          "{'type':'map','values':'string'}",
          "['int','string']",
          "['string','null','boolean']",
          "{'type':'record','name':'Part','fields':[{'name':'x','type':'int'}]}",
          "['null',{'type':'record','name':'Part','fields':[{'name':'y','type':'string'},{'name':'z','type':'double'}]}]",
          "{'type':'record','name':'Node','fields':[{'name':'n','type':'int'},{'name':'next','type':['null','Node']}]}");

  private final Random random;
  private final List<Schema.Field> columns = new ArrayList<>();

  public RandomTable(Random random) {
    this.random = random;
  }

  public static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public RandomTable column(String name, Schema type) {
    columns.add(new Schema.Field(name, type));
    return this;
  }

  /** Adds a column of one of these types, which may be nullable with null first or last. */
  public RandomTable comparable(String name, List<String> family) {
    return column(
        name,
        Columns.type(pick(random, List.of("%s", "%s?", "?%s")).formatted(pick(random, family))));
  }

  public RandomTable comparable(String name) {
    return comparable(name, pick(random, FAMILIES));
  }

  /** Adds an array, a map, a record, a recursive record or a mixed union. */
  public RandomTable nested(String name) {
    return column(name, new Schema.Parser().parse(pick(random, NESTED).replace('\'', '"')));
  }

  public RandomTable shuffleColumns() {
    Collections.shuffle(columns, random);
    return this;
  }

  /** Some tables have one row's values in half of their cells, which makes hot keys. */
  public TestTable rows(int count) {
    boolean skewed = random.nextInt(3) == 0;
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Object> row = new ArrayList<>();
      for (Schema.Field column : columns) {
        row.add(
            skewed && i > 0 && random.nextBoolean()
                ? rows.get(0).get(row.size())
                : value(column.schema()));
      }
      rows.add(row);
    }
    return new TestTable(Schema.createRecord("Row", null, "test", false, columns), rows);
  }

  private Object value(Schema type) {
    // Quarters are exact in every type of number, so SQL's casts between them lose nothing.
    int small = random.nextInt(9) - 3;
    long whole = random.nextInt(6) == 0 ? small * 4099L : small;
    double number = random.nextInt(3) == 0 ? whole / 4.0 : whole;
    if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return new BigDecimal(number).setScale(decimal.getScale());
    }
    if (type.getLogicalType() != null) {
      return moment(type.getLogicalType().getName(), whole);
    }
    return switch (type.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case INT -> (int) whole;
      case LONG -> whole;
      case FLOAT -> (float) orSpecial(number);
      case DOUBLE -> orSpecial(number);
      case STRING -> pick(random, TEXTS);
      case ENUM -> new GenericData.EnumSymbol(type, pick(random, type.getEnumSymbols()));
      case BYTES -> ByteBuffer.wrap(bytes(random.nextInt(3)));
      case FIXED -> new GenericData.Fixed(type, bytes(type.getFixedSize()));
      case UNION -> branch(type);
      case ARRAY ->
          IntStream.range(0, random.nextInt(3))
              .mapToObj(i -> value(type.getElementType()))
              .toList();
      case MAP ->
          IntStream.range(0, random.nextInt(3))
              .boxed()
              .collect(Collectors.toMap(i -> "k" + i, i -> value(type.getValueType())));
      case RECORD -> record(type);
    };
  }

  private Object branch(Schema union) {
    Schema branch = pick(random, union.getTypes());
    return value(branch.isNullable() ? pick(random, union.getTypes()) : branch);
  }

  private GenericRecord record(Schema type) {
    GenericRecord record = new GenericData.Record(type);
    type.getFields().forEach(field -> record.put(field.pos(), value(field.schema())));
    return record;
  }

  private double orSpecial(double number) {
    return random.nextInt(12) == 0
        ? pick(
            random, List.of(-0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY))
        : number;
  }

  private byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) (random.nextInt(3) - 1);
    }
    return bytes;
  }

  private Object moment(String type, long steps) {
    long micros = type.endsWith("micros") && random.nextInt(4) == 0 ? 1 : 0;
    Instant instant = Instant.ofEpochMilli(steps * 500).plusNanos(micros * 1000);
    return switch (type.replaceAll("-m.*", "")) {
      case "date" -> LocalDate.ofEpochDay(steps);
      case "time" -> LocalTime.ofInstant(instant, ZoneOffset.UTC);
      case "timestamp" -> instant;
      default -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    };
  }
}
