package io.tenon.bench;

import static java.util.Objects.requireNonNull;

import io.tenon.bench.Options.Contender;
import io.tenon.bench.contender.DuckDb;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.Local;
import io.tenon.bench.contender.Site;
import io.tenon.bench.contender.TpcQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** The parts that run the queries of TPC-H and TPC-DS on the local runner. */
record WholeQueries(Races races) {
  private static final String PARQUET = "parquet";
  private static final double TINY_SCALE = 0.01;

  void tpchOnAvro() throws IOException, InterruptedException {
    Map<String, TpcQuery> queries = tpch(scale(), "avro");
    begin("TPC-H: scale %s, Avro".formatted(scale()), "avro");
    run(queries, EnumSet.of(Contender.TENON, Contender.SPARK));
  }

  void tpchOnParquet() throws IOException, InterruptedException {
    Map<String, TpcQuery> queries = tpch(10 * scale(), PARQUET);
    begin("TPC-H: scale %s, Parquet".formatted(10 * scale()), PARQUET);
    run(queries, EnumSet.of(Contender.TENON, Contender.WARM, Contender.DUCKDB));
  }

  void tpcds() throws IOException, InterruptedException {
    Map<String, TpcQuery> queries =
        TpcSuite.tpcds(races.site()).queries(races.options().queries, PARQUET);
    begin("TPC-DS: scale 1, Parquet", PARQUET);
    run(queries, EnumSet.of(Contender.TENON, Contender.SPARK));
  }

  void growth() throws IOException, InterruptedException {
    String heap = races.site().heap().orElse("2g");
    Local local = new Local(races.site().withHeap(heap));
    Map<String, TpcQuery> small = tpch(scale(), PARQUET);
    Map<String, TpcQuery> large = tpch(10 * scale(), PARQUET);
    begin(
        "TPC-H: scales %s and %s, Parquet, in a heap of %s".formatted(scale(), 10 * scale(), heap),
        PARQUET);
    for (Map.Entry<String, TpcQuery> query : small.entrySet()) {
      TpcQuery tenfold = requireNonNull(large.get(query.getKey()));
      List<Path> inputs = new ArrayList<>(tenfold.inputs());
      inputs.addAll(query.getValue().inputs());
      races.run(
          query.getKey(),
          inputs,
          List.of(
              local.tenon("Tenon", query.getValue()),
              local.tenon("Tenon, ten times the rows", tenfold)));
    }
    races.summarize();
  }

  /** SQL has a class archive of its own, which a new installation makes from its first query. */
  private void begin(String title, String format) throws IOException, InterruptedException {
    if (!races.options().prepare && races.wants(Contender.TENON)) {
      Site site = races.site();
      FileUtils.deleteDirectory(site.state().resolve("classes").toFile());
      races.archiveClasses(site);
      for (TpcQuery query :
          TpcSuite.tpch(site, TINY_SCALE).queries(Set.of("q3"), format).values()) {
        races.archiveClasses(site, query);
      }
    }
    races.begin(title, 1);
  }

  private double scale() {
    return races.options().tpchScale().doubleValue();
  }

  private Map<String, TpcQuery> tpch(double scale, String format) throws IOException {
    return TpcSuite.tpch(races.site(), scale).queries(races.options().queries, format);
  }

  private void run(Map<String, TpcQuery> queries, Set<Contender> field)
      throws IOException, InterruptedException {
    field.retainAll(races.options().contenders);
    Site site = races.site();
    for (Map.Entry<String, TpcQuery> named : queries.entrySet()) {
      TpcQuery query = named.getValue();
      List<Entrant> entrants = new ArrayList<>();
      if (field.contains(Contender.TENON)) {
        entrants.add(new Local(site).tenon("Tenon", query));
      }
      entrants.addAll(races.spark(field, query));
      if (field.contains(Contender.DUCKDB)) {
        entrants.add(DuckDb.entrant(site, query));
      }
      races.run(named.getKey(), query.inputs(), entrants);
    }
    races.summarize();
  }
}
