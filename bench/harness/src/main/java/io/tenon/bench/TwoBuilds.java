package io.tenon.bench;

import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import io.tenon.bench.contender.Local;
import io.tenon.bench.contender.PricingSummary;
import io.tenon.bench.contender.Query;
import io.tenon.bench.contender.Site;
import io.tenon.jobs.testing.TpcTables;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** This build against another release of Tenon: the four jobs, and TPC-H's first query. */
final class TwoBuilds {
  private static final String LAUNCHER = "bin/tenon";

  private final Races races;
  private final String heap;
  private final Site build;
  private final Site baseline;

  TwoBuilds(Races races) throws IOException {
    this.races = races;
    // Named for both, since two launchers need not have the same default.
    heap = races.site().heap().orElse(halfOfMemory());
    build = races.site().withHeap(heap);
    baseline = baseline(build, races.options().against.orElseThrow());
  }

  static Site baseline(Site build, Path launcher) throws IOException {
    return build.withBaseline(launcher.toAbsolutePath().resolveSibling("..").toRealPath());
  }

  static boolean isLauncher(Path file) {
    return file.endsWith(LAUNCHER) && Files.isExecutable(file);
  }

  void run() throws IOException, InterruptedException {
    Options options = races.options();
    if (!options.prepare) {
      races.archiveClasses(baseline);
    }
    races.begin(
        "Against %s: %,d rows and TPC-H at scale %s, in a heap of %s"
            .formatted(
                baseline.release().getFileName(),
                options.rows(),
                options.tpchScale().toPlainString(),
                heap),
        3);
    for (Job job : races.wanted(Job.FOUR)) {
      race(job, job.on(races.baseData(options.rows())));
    }
    if (options.jobs.contains(Job.TPCH_Q1)) {
      Map<String, Path> tables =
          new TpcTables(build.data()).tpch(options.tpchScale().doubleValue(), "lineitem");
      race(Job.TPCH_Q1, new PricingSummary(requireNonNull(tables.get("lineitem"))));
    }
  }

  /** The baseline comes first, so that a ratio below 1 means that this build needs less. */
  private void race(Job job, Query query) throws IOException, InterruptedException {
    races.run(
        job.toString(),
        query.inputs(),
        List.of(
            new Local(baseline).tenon("Baseline", query),
            new Local(build).tenon("This build", query)));
  }

  private static String halfOfMemory() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
            / 2
            / FileUtils.ONE_MB
        + "m";
  }
}
