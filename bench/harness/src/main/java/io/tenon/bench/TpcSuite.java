package io.tenon.bench;

import static java.util.Objects.requireNonNull;

import io.tenon.bench.contender.DuckDb;
import io.tenon.bench.contender.Session;
import io.tenon.bench.contender.Site;
import io.tenon.bench.contender.Spark;
import io.tenon.bench.contender.TpcQuery;
import io.tenon.bench.data.TableFiles;
import io.tenon.jobs.testing.TpcTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the tables and the right rows of TPC-H or TPC-DS, once. Spark writes the Parquet. DuckDB
 * gives TPC-H's rows, and Spark those of TPC-DS, whose texts are in its own dialect.
 */
final class TpcSuite {
  private final Site site;
  private final String suite;
  private final double scale;
  private @Nullable Session spark;

  private TpcSuite(Site site, String suite, double scale) {
    this.site = site;
    this.suite = suite;
    this.scale = scale;
  }

  static TpcSuite tpch(Site site, double scale) {
    return new TpcSuite(site, "tpch", scale);
  }

  static TpcSuite tpcds(Site site) {
    return new TpcSuite(site, "tpcds", 1);
  }

  /** The {@code wanted} queries by their names, or all if none is. */
  Map<String, TpcQuery> queries(Set<String> wanted, String format) throws IOException {
    List<String> names =
        TpcTables.list(suite).stream()
            .map(file -> file.replaceAll(".*/|\\.sql", ""))
            .filter(name -> wanted.isEmpty() || wanted.contains(name))
            .sorted(Comparator.comparing(name -> Integer.valueOf(name.replaceAll("\\D", ""))))
            .toList();
    if (!names.containsAll(wanted)) {
      throw new IOException("of --queries " + wanted + ", " + suite + " has only " + names);
    }
    Map<String, TpcQuery> queries = new LinkedHashMap<>();
    try {
      for (String name : names) {
        queries.put(name, query(name, format));
      }
    } finally {
      if (spark != null) {
        spark.close();
        spark = null;
      }
    }
    return queries;
  }

  private TpcQuery query(String name, String format) throws IOException {
    String text = TpcTables.text(suite + "/" + name + ".sql");
    TpcTables generator = new TpcTables(site.data());
    boolean isTpch = suite.equals("tpch");
    Map<String, Path> avro = isTpch ? generator.tpch(scale, text) : generator.tpcds(text);
    Map<String, Path> parquet = new TreeMap<>();
    for (Map.Entry<String, Path> table : avro.entrySet()) {
      parquet.put(table.getKey(), asParquet(table.getValue()));
    }
    Path answer = site.data().resolve("answers").resolve(suite + "-" + scale + "-" + name);
    TpcQuery query =
        new TpcQuery(
            text, format, format.equals("avro") ? avro : parquet, parquet, answer.resolve("rows"));
    TableFiles.once(
        answer,
        into -> {
          if (isTpch) {
            DuckDb.run(site, parquet, query.select(), into.resolve("rows"));
          } else {
            spark().run(query.statements(into.resolve("rows")));
          }
        });
    return query;
  }

  private Path asParquet(Path table) throws IOException {
    Path tables = requireNonNull(table.getParent());
    Path copies = Files.createDirectories(tables.resolveSibling(tables.getFileName() + "-parquet"));
    return TableFiles.once(
        copies.resolve(table.getFileName()),
        into ->
            spark()
                .run(
                    List.of(
                        "INSERT OVERWRITE DIRECTORY %s USING parquet SELECT * FROM %s"
                            .formatted(Spark.literal(into), Spark.avroTable(table)))));
  }

  private Session spark() throws IOException {
    if (spark == null) {
      spark = Spark.start(site);
    }
    return spark;
  }
}
