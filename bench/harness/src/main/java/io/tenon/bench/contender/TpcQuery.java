package io.tenon.bench.contender;

import io.tenon.bench.answer.Cells;
import io.tenon.bench.answer.Checksum;
import io.tenon.jobs.testing.TpcTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A query of TPC-H or TPC-DS.
 *
 * @param format of the {@code tables}, as Spark names it
 * @param parquet the same tables as Parquet, which is all that DuckDB reads
 * @param expected a file with the right rows
 */
public record TpcQuery(
    String text, String format, Map<String, Path> tables, Map<String, Path> parquet, Path expected)
    implements Query.InSql {
  @Override
  public List<Path> inputs() {
    return List.copyOf(tables.values());
  }

  @Override
  public List<String> tenon(Function<Path, String> address) {
    List<String> words = new ArrayList<>(List.of("sql", "--query=" + text));
    words.addAll(TpcTables.flags(tables));
    return words;
  }

  @Override
  public List<String> sql() {
    List<String> statements = new ArrayList<>();
    tables.forEach(
        (name, table) ->
            statements.add(
                "CREATE OR REPLACE TEMPORARY VIEW %s USING %s OPTIONS (path %s)"
                    .formatted(name, format, Spark.literal(table))));
    statements.add(select());
    return statements;
  }

  /** The query on one line. */
  public String select() {
    return text.replaceAll("--.*", "").replaceAll("[\\t\\r\\n]", " ");
  }

  /** Spark writes no table whose columns have no names, so it only collects the few rows. */
  @Override
  public String writingTo(Path out, String select) {
    return out + "\t" + select;
  }

  @Override
  public Checksum answer() throws IOException {
    return Cells.read(expected).checksum();
  }

  @Override
  public Checksum checksum(Path result) throws IOException {
    Cells.read(result).requireSameAs(Cells.read(expected));
    return answer();
  }
}
