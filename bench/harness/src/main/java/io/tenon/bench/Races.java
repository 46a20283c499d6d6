package io.tenon.bench;

import io.tenon.bench.Options.Contender;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.Entrant.Result;
import io.tenon.bench.contender.Local;
import io.tenon.bench.contender.Query;
import io.tenon.bench.contender.Site;
import io.tenon.bench.contender.Spark;
import io.tenon.bench.data.DataSet;
import io.tenon.bench.data.Shape;
import io.tenon.bench.data.TableFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the entrants of a job in turn, round after round, and reports them. */
final class Races {
  private final Options options;
  private final Site site;
  private final Report report;
  private int rounds = 1;
  private boolean failed;

  Races(Options options, Site site, Report report) {
    this.options = options;
    this.site = site;
    this.report = report;
  }

  Options options() {
    return options;
  }

  Site site() {
    return site;
  }

  boolean failed() {
    return failed;
  }

  boolean wants(Contender contender) {
    return options.contenders.contains(contender);
  }

  /**
   * Spark, if it is wanted: cold, and then warm if that is wanted too and is in the {@code field}.
   */
  List<Entrant> spark(Set<Contender> field, Query.InSql query) throws IOException {
    if (field.contains(Contender.WARM) && wants(Contender.WARM)) {
      return List.of(Spark.coldThenWarm(site, query));
    }
    return field.contains(Contender.SPARK) && wants(Contender.SPARK)
        ? List.of(Spark.cold(site, query))
        : List.of();
  }

  List<Job> wanted(List<Job> jobs) {
    return jobs.stream().filter(options.jobs::contains).toList();
  }

  DataSet baseData(long rows) {
    return new DataSet(site.data(), Shape.BASE, rows);
  }

  /** After an installation, the first job lists its classes, and the next command archives them. */
  void archiveClasses(Site build) throws IOException, InterruptedException {
    archiveClasses(build, Job.REDUCE_JOIN.on(baseData(FourJobs.TINY_ROWS)));
  }

  void archiveClasses(Site build, Query first) throws IOException, InterruptedException {
    for (int run = 0; run < 2; run++) {
      new Local(build).runTenon(first, Path::toString);
      build.clearWork();
    }
  }

  /** Starts a table. */
  void begin(String title, int usualRounds) {
    rounds = options.rounds.orElse(usualRounds);
    if (!options.prepare) {
      report.heading(title + (rounds == 1 ? "" : ", medians of " + rounds));
    }
  }

  /** Ends a table with the means of its ratios. */
  void summarize() {
    report.means();
  }

  /** An entrant that fails is reported and drops out, and the others go on. */
  void run(String job, Collection<Path> inputs, List<Entrant> entrants)
      throws IOException, InterruptedException {
    if (options.prepare) {
      return;
    }
    Map<String, List<Result>> results = new LinkedHashMap<>();
    List<Entrant> running = new ArrayList<>(entrants);
    for (int round = 1; round <= rounds; round++) {
      for (Entrant entrant : List.copyOf(running)) {
        site.clearWork();
        loadIntoPageCache(inputs);
        try {
          for (Result result : entrant.attempt().run()) {
            results.computeIfAbsent(result.contender(), name -> new ArrayList<>()).add(result);
            System.err.printf(
                "%s, %s, round %d: %.1f s of CPU in %.1f s%n",
                job,
                result.contender(),
                round,
                result.usage().cpuSeconds(),
                result.usage().wallSeconds());
          }
        } catch (IOException | RuntimeException failure) {
          failed = true;
          running.remove(entrant);
          report.failure(job, entrant.name(), failure);
        }
      }
    }
    site.clearWork();
    report.results(job, List.copyOf(results.values()));
  }

  /** Otherwise the first contender alone would wait for the disk. */
  private static void loadIntoPageCache(Collection<Path> tables) throws IOException {
    for (Path table : tables) {
      TableFiles.map(table, file -> Files.copy(file, OutputStream.nullOutputStream()));
    }
  }
}
