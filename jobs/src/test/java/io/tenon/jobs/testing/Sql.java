package io.tenon.jobs.testing;

import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** DuckDB in memory: the independent engine that Tenon's rows are compared with. */
public final class Sql implements AutoCloseable {
  private final DuckDBConnection connection;

  public Sql() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
    execute("set threads = 1; set autoinstall_known_extensions = false");
  }

  /** Copies a table in. Nested columns and mixed unions become their {@link Texts}. */
  public Sql load(String name, TestTable table) throws SQLException {
    List<Schema.Field> columns = table.schema().getFields();
    execute(
        "create or replace table texts ("
            + list(columns, column -> "c" + column.pos() + " varchar")
            + ")");
    try (DuckDBAppender appender = connection.createAppender("main", "texts")) {
      for (List<Object> row : table.rows()) {
        appender.beginRow();
        for (Object value : row) {
          appender.append(value == null ? null : literal(value));
        }
        appender.endRow();
      }
    }
    execute(
        "create or replace table "
            + name
            + " as select "
            + list(columns, Sql::typed)
            + " from texts");
    return this;
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The query's rows, as {@link Texts#line} spells them. */
  public List<String> lines(String query) throws SQLException {
    List<String> types = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int column = 1; column <= statement.getMetaData().getColumnCount(); column++) {
        types.add(statement.getMetaData().getColumnTypeName(column));
      }
    }
    // The driver misreads timestamps just before 1970, so they are fetched as numbers.
    String columns =
        IntStream.range(0, types.size())
            .mapToObj(
                i -> (types.get(i).equals("TIMESTAMP") ? "epoch_us(#%d)" : "#%d").formatted(i + 1))
            .collect(Collectors.joining(", "));
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("select " + columns + " from (" + query + ")")) {
      List<String> lines = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (String type : types) {
          Object value =
              type.equals("BLOB")
                  ? result.getBytes(row.size() + 1)
                  : result.getObject(row.size() + 1);
          row.add(
              value != null && type.equals("TIMESTAMP")
                  ? Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS)
                  : value);
        }
        lines.add(Texts.line(row));
      }
      return lines;
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static String literal(Object value) {
    if (value instanceof Instant instant) {
      return literal(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    } else if (value instanceof LocalDateTime moment) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return Texts.of(value);
  }

  private static String list(List<Schema.Field> columns, Function<Schema.Field, String> item) {
    return columns.stream().map(item).collect(Collectors.joining(", "));
  }

  private static String typed(Schema.Field column) {
    String type = sqlType(column.schema());
    String text = "c" + column.pos();
    return (type.equals("blob") ? "unhex(" + text + ")" : text + "::" + type)
        + " as \""
        + column.name()
        + '"';
  }

  private static String sqlType(Schema type) {
    if (type.isUnion()) {
      List<Schema> branches =
          type.getTypes().stream().filter(branch -> !branch.isNullable()).toList();
      return branches.size() == 1 ? sqlType(branches.get(0)) : "varchar";
    }
    if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    }
    String logical = type.getLogicalType() == null ? "" : type.getLogicalType().getName();
    if (logical.matches("date|.*time.*")) {
      return logical.replaceAll("local-|-m.*", "");
    }
    return switch (type.getType()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> type.getName();
      case BYTES, FIXED -> "blob";
      default -> "varchar";
    };
  }
}
