package io.tenon.jobs.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import io.tenon.jobs.testing.TpcTables;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** TPC-H's queries, as Spark's tests have them, give DuckDB's rows at a small scale. */
class TpchTest {
  private static final double SCALE = 0.01;
  private static final Set<String> LOADED = new HashSet<>();
  private static Sql duckDb;

  @TempDir Path folder;

  @BeforeAll
  static void open() throws SQLException {
    duckDb = new Sql();
  }

  @AfterAll
  static void close() throws SQLException {
    duckDb.close();
  }

  static List<String> queries() throws IOException {
    List<String> queries = TpcTables.list("tpch");
    assertThat(queries).hasSize(22);
    return queries;
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesTheRowsOfAnotherEngine(String name) throws IOException, SQLException {
    String query = TpcTables.text(name);
    Map<String, Path> tables = TpcTables.OF_TESTS.tpch(SCALE, query);
    for (Map.Entry<String, Path> table : tables.entrySet()) {
      if (LOADED.add(table.getKey())) {
        duckDb.load(table.getKey(), TestTable.read(table.getValue()));
      }
    }
    new TestJobs()
        .run("sql", "--query", query, TpcTables.flags(tables), "--out", folder.resolve("out"));
    assertThat(toSixPlaces(TestTable.read(folder.resolve("out")).lines()))
        .isEqualTo(toSixPlaces(duckDb.lines(query)));
  }

  /** DuckDB divides decimals as doubles, and Spark rounds them to six places or more. */
  private static List<String> toSixPlaces(List<String> lines) {
    Pattern quotient = Pattern.compile("\\d+\\.\\d{5,}");
    return lines.stream()
        .map(
            line ->
                quotient
                    .matcher(line)
                    .replaceAll(
                        number ->
                            Texts.of(
                                new BigDecimal(number.group()).setScale(6, RoundingMode.HALF_UP))))
        .toList();
  }
}
