package io.tenon.bench.data;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;

/** A fact table of {@code rows} rows and its dimensions. Each is written when first asked for. */
public record DataSet(Path data, Shape shape, long rows) {
  private static final int FILES = 4;
  private static final int USERS_PER_LISTED = 20;
  private static final long FIRST_MILLISECOND = 1_700_000_000_000L;

  public Path folder() {
    return data.resolve(shape + "-" + rows);
  }

  public Path fact() throws IOException {
    return table("fact", factColumns(), rows, FILES);
  }

  /** A tenth of the fact table. About four in five of its user keys are distinct. */
  public Path lookups() throws IOException {
    return table("lookups", factColumns(), rows / 10, FILES);
  }

  public Path city() throws IOException {
    List<Column> columns = new ArrayList<>(shape.key("", false));
    columns.add(Column.ofText("city_name", key -> "city-" + key));
    columns.add(Column.label("province", "province-", 34));
    columns.add(Column.below("population", 5_000_000));
    columns.add(Column.below("area", 20_000));
    return dimension("city", columns, cities(), row -> row, 1);
  }

  public Path user() throws IOException {
    return dimension("user", userColumns(), users(), row -> Mixer.shuffled(row, users()), FILES);
  }

  public Path list() throws IOException {
    long listed = users() / USERS_PER_LISTED;
    return dimension(
        "list", userColumns(), listed, row -> Mixer.shuffled(row, listed) * USERS_PER_LISTED, 1);
  }

  /** The fact table as text with a header. None of its values needs quotes. */
  public Path csv() throws IOException {
    Path fact = fact();
    return TableFiles.once(
        folder().resolve("csv"),
        into ->
            TableFiles.map(fact, file -> toCsv(file, into.resolve(file.getFileName() + ".csv"))));
  }

  private long users() {
    return rows / 5;
  }

  private long cities() {
    return rows / 100;
  }

  private List<Column> factColumns() {
    List<Column> columns = new ArrayList<>(shape.foreignKey("user_", true, users()));
    columns.add(Column.oneOf("network", "2G", "3G", "4G", "5G", "wifi"));
    columns.add(Column.amount("flow"));
    columns.addAll(shape.foreignKey("city_", false, cities()));
    // No two rows have one time, so the first ten of a group are the same for everyone.
    columns.add(Column.ofLong("ts", row -> FIRST_MILLISECOND + Mixer.shuffled(row, rows) * 257));
    columns.add(Column.twentyHexDigits("session"));
    columns.add(Column.label("promo", "promo-", 1000).nullIn(70));
    columns.addAll(shape.moreColumns());
    return columns;
  }

  private List<Column> userColumns() {
    List<Column> columns = new ArrayList<>(shape.key("", true));
    columns.add(Column.ofText("user_name", key -> "user-" + key));
    columns.add(Column.oneOf("plan", "basic", "family", "student", "unlimited"));
    columns.add(Column.below("age", 90));
    columns.add(Column.amount("balance"));
    return columns;
  }

  private Path dimension(
      String name, List<Column> columns, long count, LongUnaryOperator keyOfRow, int files)
      throws IOException {
    List<String> key = shape.keyNames("");
    List<Column> placed = new ArrayList<>();
    for (Column column : columns) {
      boolean nullable = shape == Shape.NULLABLE && key.contains(column.name());
      placed.add((nullable ? column.nullIn(1) : column).at(keyOfRow));
    }
    return table(name, placed, count, files);
  }

  private Path table(String name, List<Column> columns, long count, int files) throws IOException {
    return TableFiles.once(
        folder().resolve(name),
        into -> TableFiles.write(into, Column.record(name, columns), count, files));
  }

  private static Path toCsv(Path avro, Path csv) throws IOException {
    try (DataFileReader<GenericRecord> in =
            new DataFileReader<>(avro.toFile(), new GenericDatumReader<>());
        Writer out = Files.newBufferedWriter(csv)) {
      List<Schema.Field> fields = in.getSchema().getFields();
      out.write(fields.stream().map(Schema.Field::name).collect(joining(",", "", "\n")));
      for (GenericRecord row : in) {
        for (int column = 0; column < fields.size(); column++) {
          out.write(Objects.toString(row.get(column), ""));
          out.write(column == fields.size() - 1 ? '\n' : ',');
        }
      }
    }
    return csv;
  }
}
