package io.tenon.bench;

import io.tenon.bench.Options.Contender;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.HadoopJar;
import io.tenon.bench.contender.Query;
import io.tenon.bench.contender.Site;
import io.tenon.bench.data.DataSet;
import io.tenon.bench.measure.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The four jobs on a new sandbox's YARN and HDFS, each submitted as {@code hadoop jar} would. */
final class OnYarn {
  private static final List<String> SETTINGS =
      Cluster.SETTINGS.entrySet().stream().map(setting -> "-D" + setting).toList();

  private final Races races;
  private final Cluster cluster;

  OnYarn(Races races) {
    this.races = races;
    cluster = new Cluster(races.site());
  }

  void run() throws IOException, InterruptedException {
    DataSet data = races.baseData(races.options().yarnRows());
    Set<Path> inputs = new LinkedHashSet<>();
    for (Job job : races.wanted(Job.FOUR)) {
      job.on(data).answer();
      inputs.addAll(job.on(data).inputs());
    }
    if (races.options().prepare || inputs.isEmpty()) {
      return;
    }
    try (cluster) {
      Site site = cluster.start(inputs);
      races.begin("YARN: %,d rows".formatted(data.rows()), 1);
      for (Job job : races.wanted(Job.FOUR)) {
        races.run(job.toString(), List.of(), entrants(site, job.on(data)));
      }
    }
  }

  private List<Entrant> entrants(Site site, Query.InTextbook query) throws IOException {
    HadoopJar client = new HadoopJar(site, Optional.of(cluster.configuration()));
    List<Entrant> entrants = new ArrayList<>();
    if (races.wants(Contender.TENON)) {
      entrants.add(Entrant.of("Tenon", site, query, () -> tenon(client, query)));
    }
    if (races.wants(Contender.TEXTBOOK)) {
      entrants.add(Entrant.of("Textbook", site, query, () -> textbook(client, query)));
    }
    return entrants;
  }

  private Usage tenon(HadoopJar client, Query query) throws IOException, InterruptedException {
    String out = cluster.newOutput();
    List<String> words = new ArrayList<>(query.tenon(Cluster::address));
    words.add("--out=" + out);
    words.addAll(SETTINGS);
    Usage usage = client.tenon(words);
    cluster.download(out);
    return usage;
  }

  private Usage textbook(HadoopJar client, Query.InTextbook query)
      throws IOException, InterruptedException {
    String out = cluster.newOutput();
    List<String> words = new ArrayList<>(SETTINGS);
    words.add("-Dout=" + out);
    words.addAll(query.textbook(Cluster::address));
    Usage usage = client.textbook(words);
    cluster.download(out);
    return usage;
  }
}
