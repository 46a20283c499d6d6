package io.tenon.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenon.bench.Options.Contender;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.Hive;
import io.tenon.bench.contender.Site;
import io.tenon.bench.contender.TpcQuery;
import io.tenon.bench.measure.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** TPC-H on a new sandbox's YARN: a pipeline of one step through Oozie, and Hive on MapReduce. */
final class AgainstHive {
  private final Races races;
  private final Cluster cluster;

  AgainstHive(Races races) {
    this.races = races;
    cluster = new Cluster(races.site());
  }

  void run() throws IOException, InterruptedException {
    double scale = races.options().tpchScale().doubleValue();
    TpcSuite suite = TpcSuite.tpch(races.site(), scale);
    Map<String, TpcQuery> queries = suite.queries(races.options().queries, "parquet");
    if (races.options().prepare) {
      return;
    }
    Map<String, Path> avro = new TreeMap<>();
    suite
        .queries(races.options().queries, "avro")
        .values()
        .forEach(query -> avro.putAll(query.tables()));
    try (cluster) {
      Site site =
          cluster.start(
              queries.values().stream()
                  .flatMap(query -> query.inputs().stream())
                  .distinct()
                  .toList());
      try (Hive hive = new Hive(site)) {
        if (races.wants(Contender.HIVE)) {
          hive.start(cluster.configuration(), avro, Cluster.SETTINGS);
        }
        races.begin("TPC-H: scale %s, on YARN".formatted(scale), 1);
        for (Map.Entry<String, TpcQuery> named : queries.entrySet()) {
          TpcQuery query = named.getValue();
          List<Entrant> entrants = new ArrayList<>();
          if (races.wants(Contender.TENON)) {
            entrants.add(Entrant.of("Tenon", site, query, () -> tenon(site, query)));
          }
          if (races.wants(Contender.HIVE)) {
            entrants.add(hive.entrant(query));
          }
          races.run(named.getKey(), List.of(), entrants);
        }
        races.summarize();
      }
    }
  }

  /** A pipeline is deployed once and runs every day, so only its run counts. */
  private Usage tenon(Site site, TpcQuery query) throws IOException, InterruptedException {
    Map<String, String> tables = new TreeMap<>();
    query.tables().forEach((name, table) -> tables.put(name, Cluster.address(table)));
    Map<String, String> properties = new TreeMap<>(Cluster.SETTINGS);
    properties.put(
        "oozie.launcher.javaopts",
        Cluster.JVM + " -XX:-UseSerialGC -XX:TieredStopAtLevel=4 -Djava.security.manager=allow");
    Map<String, ?> step = Map.of("job", "sql", "query", query.text(), "table", tables);
    Path pipeline = site.work().resolve("pipeline.yaml");
    // JSON is YAML too.
    new ObjectMapper()
        .writeValue(
            pipeline.toFile(),
            new TreeMap<>(
                Map.of("name", "tpch", "properties", properties, "steps", Map.of("result", step))));
    String warehouse = cluster.newOutput();
    site.tenon(
        List.of("deploy", pipeline.toString(), "--cluster=sandbox", "--warehouse=" + warehouse));
    Usage usage =
        site.tenon(
            List.of("run", pipeline.toString(), "--cluster=sandbox", "--warehouse=" + warehouse));
    cluster.download(warehouse + "/tpch/result");
    return usage;
  }
}
