package io.tenon.bench;

import io.tenon.bench.Options.Contender;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.Ingest;
import io.tenon.bench.contender.Join;
import io.tenon.bench.contender.Local;
import io.tenon.bench.contender.Site;
import io.tenon.bench.contender.Sort;
import io.tenon.bench.contender.Top;
import io.tenon.bench.data.DataSet;
import io.tenon.sandbox.EmbeddedHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Ingest, the first ten rows, and the HBase join. */
final class Extras {
  /**
   * As HBase's guide advises, where the embedded HBase's own are meant for a quick start. The block
   * cache, two fifths of the heap, holds both contenders' tables.
   */
  private static final List<String> SERVER_JVM =
      List.of(
          "-Xms4g",
          "-Xmx4g",
          "-XX:-UseSerialGC",
          "-XX:+UseG1GC",
          "-XX:MaxGCPauseMillis=50",
          "-XX:TieredStopAtLevel=4");

  private final Races races;
  private final DataSet data;

  Extras(Races races) {
    this.races = races;
    data = races.baseData(races.options().rows());
  }

  void run() throws IOException, InterruptedException {
    races.begin("Extras: %,d rows, and a tenth of that for HBase".formatted(data.rows()), 1);
    if (races.options().jobs.contains(Job.INGEST)) {
      ingest();
    }
    if (races.options().jobs.contains(Job.TOP)) {
      top("top of the table", List.of());
      top("top of each city", List.of("city_id"));
    }
    if (races.options().jobs.contains(Job.HBASE_JOIN)) {
      hbaseJoin();
    }
  }

  private void ingest() throws IOException, InterruptedException {
    Ingest query = new Ingest(data.csv(), data.fact());
    List<Entrant> entrants = new ArrayList<>();
    if (races.wants(Contender.TENON)) {
      entrants.add(new Local(races.site()).tenon("Tenon", query));
    }
    entrants.addAll(races.spark(races.options().contenders, query));
    races.run(Job.INGEST.toString(), query.inputs(), entrants);
  }

  private void top(String job, List<String> groupBy) throws IOException, InterruptedException {
    Local local = new Local(races.site());
    Sort sort = new Sort(data.fact(), groupBy);
    races.run(
        job,
        sort.inputs(),
        List.of(
            local.tenon("Tenon, top 10", new Top(sort)), local.tenon("Tenon, full sort", sort)));
  }

  /** Both use the embedded HBase, which is started and loaded before the clock runs. */
  private void hbaseJoin() throws IOException, InterruptedException {
    Join join = new Join("hbase", data.lookups(), List.of("user_id"), data.user(), List.of("id"));
    Path folder = races.site().state().resolve("hbase");
    try (EmbeddedHBase hbase =
        new EmbeddedHBase(folder, races.site().release().resolve("sandbox"), SERVER_JVM)) {
      String zooKeeper = hbase.connect(() -> System.err.println("Starting the embedded HBase"));
      ProcessHandle server =
          ProcessHandle.current()
              .children()
              .findAny()
              .orElseThrow(
                  () -> new IOException("Another command is using the HBase in " + folder));
      Site site = races.site().withServer(server);
      List<Entrant> entrants = new ArrayList<>();
      if (races.wants(Contender.TENON)) {
        entrants.add(batchedLookups(site, join));
      }
      if (races.wants(Contender.TEXTBOOK)) {
        entrants.add(oneGetPerRow(site, join, zooKeeper));
      }
      races.run(Job.HBASE_JOIN.toString(), List.of(join.left()), entrants);
    }
  }

  private Entrant batchedLookups(Site site, Join join) throws IOException, InterruptedException {
    String table = "tenon_" + data.rows();
    Path loaded = site.state().resolve("loaded").resolve(table);
    site.tenon(
        List.of(
            "hbase-load",
            "--in=" + join.right(),
            "--key=id",
            "--table=" + table,
            "--out=" + loaded));
    return Entrant.of(
        "Tenon",
        site,
        join,
        () ->
            new Local(site)
                .runTenon(join, path -> (path.equals(join.right()) ? loaded : path).toString()));
  }

  private Entrant oneGetPerRow(Site site, Join join, String zooKeeper)
      throws IOException, InterruptedException {
    String table = "textbook_" + data.rows();
    List<String> settings =
        List.of("-Dhbase.zookeeper.quorum=" + zooKeeper, "-Dhbase.table=" + table);
    Local local = new Local(site);
    Path loaded = site.state().resolve(table + ".loaded");
    if (!Files.exists(loaded)) {
      local.runTextbook(
          settings, List.of("-Dright=" + join.right(), "-Dright.key=id", "hbase-load"));
      Files.createFile(loaded);
    }
    return Entrant.of(
        "One get a row",
        site,
        join,
        () -> local.runTextbook(settings, join.textbook(Path::toString)));
  }
}
