package io.tenon.bench.contender;

import static java.util.Objects.requireNonNull;

import io.tenon.bench.data.TableFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Hive 3 on MapReduce. One session runs all queries, as HiveServer2 would, so its start is not
 * counted. Nor is the copying of the tables to ORC, with the statistics of their columns.
 */
public final class Hive implements Closeable {
  /** What Hive's masters and tasks need on Java 17. Its older Hadoop client adds none of it. */
  public static final String OPENS =
      " --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED"
          + " --add-opens=java.base/java.util.concurrent=ALL-UNNAMED"
          + " --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED"
          + " --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.io=ALL-UNNAMED";

  private final Site site;
  private final Path folder;
  private @Nullable Session session;

  public Hive(Site site) {
    this.site = site;
    folder = site.state().resolve("hive");
  }

  /** Hive 3 itself runs on no later Java. */
  public static Optional<Path> java8() {
    return Optional.ofNullable(System.getenv("JAVA8_HOME")).map(home -> Path.of(home, "bin/java"));
  }

  /** Starts the session on the cluster of that {@code configuration}, and loads these tables. */
  public void start(Path configuration, Map<String, Path> avro, Map<String, String> settings)
      throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    List<String> words =
        List.of(
            java8().orElseThrow().toString(),
            "-Xmx4g",
            "-Djava.net.preferIPv4Stack=true",
            "-Djava.io.tmpdir=" + Files.createDirectories(folder),
            "-cp",
            classPath(configuration),
            "io.tenon.hive.Statements");
    session =
        new Session(site.placed("hive", new ProcessBuilder(words)).directory(folder.toFile()));
    List<String> statements = new ArrayList<>();
    settings.forEach((key, value) -> statements.add("SET " + key + "=" + value));
    statements.add("SET mapreduce.framework.name=local");
    for (Map.Entry<String, Path> table : avro.entrySet()) {
      String name = table.getKey();
      statements.add(
          "CREATE EXTERNAL TABLE %s_avro STORED AS AVRO LOCATION %s TBLPROPERTIES ('avro.schema.literal'=%s)"
              .formatted(
                  name,
                  Spark.literal(table.getValue().toUri()),
                  Spark.literal(TableFiles.schema(table.getValue()))));
      statements.add("CREATE TABLE %1$s STORED AS ORC AS SELECT * FROM %1$s_avro".formatted(name));
      statements.add("ANALYZE TABLE %s COMPUTE STATISTICS FOR COLUMNS".formatted(name));
    }
    statements.add("SET mapreduce.framework.name=yarn");
    session.run(statements);
  }

  public Entrant entrant(TpcQuery query) throws IOException {
    return Entrant.of(
        "Hive",
        site,
        query,
        () ->
            site.withServersWork(
                () ->
                    requireNonNull(session)
                        .measure(List.of(query.writingTo(site.out(), query.select())))));
  }

  @Override
  public void close() throws IOException {
    if (session != null) {
      session.close();
    }
  }

  /** Hive's own jars come first, for their newer Guava. */
  private String classPath(Path configuration) throws IOException {
    Path built = site.root().resolve("deploy/java8/hive/target");
    List<String> entries = new ArrayList<>();
    Stream.of(site.root().resolve("bench/hive"), configuration, built.resolve("classes"))
        .forEach(entry -> entries.add(entry.toString()));
    TableFiles.list(built.resolve("lib")).stream()
        .filter(jar -> jar.getFileName().toString().startsWith("hive-"))
        .forEach(jar -> entries.add(jar.toString()));
    entries.add(built.resolve("lib") + "/*");
    return String.join(File.pathSeparator, entries);
  }
}
