package io.tenon.bench.contender;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.bench.contender.Entrant.Result;
import io.tenon.bench.measure.Usage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** DuckDB on Parquet files. The start of the JVM that holds it is not counted. */
public final class DuckDb {
  private static final String NAME = "DuckDB";

  private DuckDb() {}

  /** The other end of a {@link Session}. */
  public static void main(String[] arguments) throws IOException, SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        try (Statement statement = duckDb.createStatement()) {
          statement.execute(line);
        }
        System.out.println("done");
      }
    }
  }

  public static Entrant entrant(Site site, TpcQuery query) {
    return new Entrant(
        NAME,
        () -> {
          Usage usage = run(site, query.parquet(), query.select(), site.out());
          return List.of(new Result(NAME, usage, query.checksum(site.out())));
        });
  }

  /** Writes the rows of {@code select} to the file {@code out}, with tabs between cells. */
  public static Usage run(Site site, Map<String, Path> tables, String select, Path out)
      throws IOException {
    List<String> words = site.java(System.getProperty("java.class.path"));
    words.add(DuckDb.class.getName());
    List<String> statements = new ArrayList<>();
    tables.forEach(
        (name, table) ->
            statements.add(
                "CREATE VIEW " + name + " AS FROM " + literal(table.resolve("*.parquet"))));
    statements.add(
        "COPY (%s) TO %s (FORMAT csv, DELIMITER '\t', QUOTE '', ESCAPE '', HEADER false)"
            .formatted(select, literal(out)));
    try (Session duckDb = new Session(site.placed("duckdb", new ProcessBuilder(words)))) {
      duckDb.run(List.of("SELECT 1"));
      return duckDb.measure(statements);
    }
  }

  private static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
