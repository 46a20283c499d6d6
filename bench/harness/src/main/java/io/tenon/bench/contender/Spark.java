package io.tenon.bench.contender;

import io.tenon.bench.answer.Checksum;
import io.tenon.bench.contender.Entrant.Result;
import io.tenon.bench.measure.Usage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Spark SQL in local mode. Cold is from the start of its process to the end of its first query, and
 * warm is the same query again. Its shutdown is not counted.
 */
public final class Spark {
  private static final String COLD = "Spark, cold";
  private static final String WARM = "Spark, warm";

  private Spark() {}

  public static Entrant cold(Site site, Query.InSql query) throws IOException {
    return entrant(site, query, List.of(COLD));
  }

  public static Entrant coldThenWarm(Site site, Query.InSql query) throws IOException {
    return entrant(site, query, List.of(COLD, WARM));
  }

  public static String avroTable(Path table) {
    return "avro.`" + table.toString().replace("`", "``") + "`";
  }

  public static String literal(Object text) {
    return "'" + text.toString().replaceAll("['\\\\]", "\\\\$0") + "'";
  }

  private static Entrant entrant(Site site, Query.InSql query, List<String> runs)
      throws IOException {
    Checksum answer = query.answer();
    return new Entrant(
        "Spark",
        () -> {
          List<Usage> usages = run(site, query, runs.size());
          List<Result> results = new ArrayList<>();
          for (int run = 0; run < runs.size(); run++) {
            Checksum found = query.checksum(out(site, run));
            results.add(Result.checked(runs.get(run), usages.get(run), found, answer));
          }
          return results;
        });
  }

  private static List<Usage> run(Site site, Query.InSql query, int times)
      throws IOException, InterruptedException {
    List<Usage> usages = new ArrayList<>();
    try (Session spark = start(site)) {
      for (int run = 0; run < times; run++) {
        List<String> statements = query.statements(out(site, run));
        usages.add(run == 0 ? spark.run(statements) : spark.measure(statements));
      }
    }
    return usages;
  }

  public static Session start(Site site) throws IOException {
    List<String> words =
        site.java(site.built("spark", "spark.jar") + File.pathSeparator + site.libraries("spark"));
    words.add("@" + site.root().resolve("bench/spark/jvm.options"));
    words.add("io.tenon.bench.spark.SparkStatements");
    ProcessBuilder command = site.placed("spark", new ProcessBuilder(words));
    command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return new Session(command);
  }

  private static Path out(Site site, int run) {
    return site.work().resolve("out-" + run);
  }
}
