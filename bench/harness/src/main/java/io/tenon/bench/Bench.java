package io.tenon.bench;

import io.tenon.bench.Options.Contender;
import io.tenon.bench.Options.Part;
import io.tenon.bench.contender.Hive;
import io.tenon.bench.contender.Site;
import io.tenon.bench.measure.Proc;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The main class behind {@code bench/run}. */
@Command(
    name = "bench/run",
    description =
        "Measures Tenon beside textbook MapReduce, Spark SQL, Hive and DuckDB, and checks each result.",
    footer = "%nExample: bench/run base --rounds 1 --jobs sort --contenders tenon,spark",
    sortOptions = false)
public final class Bench implements Callable<Integer> {
  /** Less would leave the wide shape with no city. */
  private static final long LEAST_ROWS = 1000;

  @Mixin private final Options options = new Options();
  @Spec private CommandSpec spec = CommandSpec.create();

  public static void main(String[] arguments) {
    // An interrupted benchmark must leave no contender or server behind.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    System.exit(
        new CommandLine(new Bench())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  command.getErr().println("bench/run: " + failure);
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (options.rows() < LEAST_ROWS || options.rounds.orElse(1) < 1) {
      throw new ParameterException(
          spec.commandLine(),
          "--rows must be at least " + LEAST_ROWS + ", and --rounds at least 1");
    }
    if (options.parts().contains(Part.COMPARE)
        && options.against.filter(TwoBuilds::isLauncher).isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "compare needs --against, with the path of a release's bin/tenon");
    }
    if (options.parts().contains(Part.HIVE)
        && options.contenders.contains(Contender.HIVE)
        && !options.prepare
        && Hive.java8().isEmpty()) {
      throw new ParameterException(
          spec.commandLine(),
          "Hive needs Java 8. Set JAVA8_HOME, or leave hive out of the parts or of --contenders");
    }
    PrintWriter out = spec.commandLine().getOut();
    Races races = new Races(options, site(), new Report(out));
    races.site().clearWork();
    if (!options.prepare) {
      out.println("Hardware: " + Proc.hardware() + ". Ratios are to each job's first line.");
      out.flush();
      if (races.wants(Contender.TENON) || options.parts().contains(Part.COMPARE)) {
        races.archiveClasses(races.site());
      }
    }
    for (Part part : options.parts()) {
      switch (part) {
        case BASE -> new FourJobs(races).base();
        case EXTRAS -> new Extras(races).run();
        case SHAPES -> new FourJobs(races).shapes();
        case SCALE -> new FourJobs(races).scale();
        case YARN -> new OnYarn(races).run();
        case SMALL -> new FourJobs(races).small();
        case HISTORY -> new HistoryRepair(races).run();
        case PARTITIONS -> new OnePartition(races).run();
        case STATUS -> new YearsOfStatus(races).run();
        case TPCH -> new WholeQueries(races).tpchOnAvro();
        case TPCH10 -> new WholeQueries(races).tpchOnParquet();
        case TPCDS -> new WholeQueries(races).tpcds();
        case GROWTH -> new WholeQueries(races).growth();
        case HIVE -> new AgainstHive(races).run();
        case COMPARE -> new TwoBuilds(races).run();
      }
    }
    return races.failed() ? 1 : 0;
  }

  private Site site() {
    Path root = Path.of(System.getProperty("tenon.root"));
    return new Site(
        root,
        "tenon",
        options.release.orElse(root.resolve("deploy/cli/target/release")).toAbsolutePath(),
        options.data.orElse(root.resolve("bench/target/data")).toAbsolutePath(),
        options.heap,
        Optional.empty());
  }
}
