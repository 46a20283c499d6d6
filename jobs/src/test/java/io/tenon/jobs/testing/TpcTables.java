package io.tenon.jobs.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.JarURLConnection;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/**
 * The tables of TPC-H and TPC-DS as Avro, written once for each scale, and their queries from
 * Spark's tests jar.
 */
public record TpcTables(Path folder) {
  public static final TpcTables OF_TESTS =
      new TpcTables(Path.of(System.getProperty("tenon.root"), "jobs/target/tpc"));

  private static final Pattern WORD = Pattern.compile("\\w+");

  /** The generator's names for two columns, and the queries'. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "c_last_review_date_sk", "c_last_review_date", "p_response_targe", "p_response_target");

  /** A text in the tests jar of spark-sql, such as {@code tpch/q1.sql}. */
  public static String text(String name) throws IOException {
    try (InputStream in = TpcTables.class.getResourceAsStream("/" + name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }

  /** The names in one folder of that jar, and below it. */
  public static List<String> list(String folder) throws IOException {
    JarURLConnection jar =
        (JarURLConnection)
            requireNonNull(TpcTables.class.getResource("/tpch/q1.sql")).openConnection();
    return jar.getJarFile().stream()
        .filter(entry -> !entry.isDirectory())
        .map(JarEntry::getName)
        .filter(name -> name.startsWith(folder + "/"))
        .sorted()
        .toList();
  }

  /** The TPC-H tables that a query names. */
  public Map<String, Path> tpch(double scale, String query) throws IOException {
    Map<String, Path> tables = new TreeMap<>();
    for (TpchTable<?> table : TpchTable.getTables()) {
      if (names(query, table.getTableName())) {
        tables.put(table.getTableName(), tpch(table, scale));
      }
    }
    return tables;
  }

  /** The TPC-DS tables that a query names, at scale 1. */
  public Map<String, Path> tpcds(String query) throws IOException {
    Map<String, Path> tables = new TreeMap<>();
    for (Table table : Table.getBaseTables()) {
      if (names(query, table.getName())) {
        tables.put(table.getName(), tpcds(table));
      }
    }
    return tables;
  }

  /** The words that give a job these tables. */
  public static List<String> flags(Map<String, Path> tables) {
    return tables.entrySet().stream()
        .map(table -> "--table=" + table.getKey() + "=" + table.getValue())
        .toList();
  }

  private static boolean names(String query, String table) {
    return WORD.matcher(query).results().anyMatch(word -> word.group().equalsIgnoreCase(table));
  }

  private <E extends TpchEntity> Path tpch(TpchTable<E> table, double scale) throws IOException {
    List<TpchColumn<E>> columns = table.getColumns();
    Schema schema =
        Columns.schema(
            columns.stream()
                .map(column -> column.getColumnName() + " " + typeOf(column.getType()))
                .collect(Collectors.joining(", ")));
    return once(
        "h-" + scale + "/" + table.getTableName(),
        schema,
        () ->
            StreamSupport.stream(table.createGenerator(scale, 1, 1).spliterator(), false)
                .map(row -> columns.stream().map(column -> valueOf(column, row)).toList())
                .iterator());
  }

  private static String typeOf(TpchColumnType type) {
    return switch (type.getBase()) {
      case INTEGER -> "int";
      case IDENTIFIER -> "long";
      case DATE -> "date";
      case DOUBLE -> "decimal(15/2)";
      case VARCHAR -> "string";
    };
  }

  private static <E extends TpchEntity> Object valueOf(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case INTEGER -> column.getInteger(row);
      case IDENTIFIER -> column.getIdentifier(row);
      case DATE -> column.getDate(row);
      case DOUBLE -> digits(BigDecimal.valueOf(Math.round(100 * column.getDouble(row))));
      case VARCHAR -> column.getString(row);
    };
  }

  private Path tpcds(Table table) throws IOException {
    List<Column> columns = List.of(table.getColumns());
    Schema schema =
        Columns.schema(
            columns.stream()
                .map(
                    column ->
                        RENAMED.getOrDefault(column.getName(), column.getName())
                            + " "
                            + typeOf(column.getType())
                            + "?")
                .collect(Collectors.joining(", ")));
    Results rows =
        Results.constructResults(table, Session.getDefaultSession().withScale(1).withTable(table));
    return once(
        "ds-1/" + table.getName(),
        schema,
        () ->
            StreamSupport.stream(rows.spliterator(), false)
                .flatMap(List::stream)
                .map(
                    cells ->
                        IntStream.range(0, columns.size())
                            .mapToObj(i -> valueOf(columns.get(i).getType(), cells.get(i)))
                            .toList())
                .iterator());
  }

  private static String typeOf(ColumnType type) {
    return switch (type.getBase()) {
      case INTEGER, IDENTIFIER -> "int";
      case DATE -> "date";
      case DECIMAL ->
          "decimal("
              + type.getPrecision().orElseThrow()
              + "/"
              + type.getScale().orElseThrow()
              + ")";
      default -> "string";
    };
  }

  private static Object valueOf(ColumnType type, String cell) {
    if (cell == null || cell.isEmpty()) {
      return null;
    }
    return switch (type.getBase()) {
      case INTEGER, IDENTIFIER -> Integer.valueOf(cell);
      case DATE -> (int) LocalDate.parse(cell).toEpochDay();
      case DECIMAL -> digits(new BigDecimal(cell).setScale(type.getScale().orElseThrow()));
      default -> cell;
    };
  }

  private static ByteBuffer digits(BigDecimal number) {
    return ByteBuffer.wrap(number.unscaledValue().toByteArray());
  }

  private Path once(String name, Schema schema, Iterable<List<Object>> rows) throws IOException {
    Path file = folder.resolve(name).resolve("part-0.avro");
    if (!Files.exists(file)) {
      Path draft = Files.createDirectories(file.getParent()).resolve(".draft");
      try (DataFileWriter<GenericRecord> writer =
          new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
        writer.setCodec(CodecFactory.snappyCodec()).create(schema, draft.toFile());
        GenericRecord record = new GenericData.Record(schema);
        for (List<Object> row : rows) {
          for (int i = 0; i < row.size(); i++) {
            record.put(i, row.get(i));
          }
          writer.append(record);
        }
      }
      Files.move(draft, file);
    }
    return file.getParent();
  }
}
