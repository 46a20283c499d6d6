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
  private final Site site;
  private final Path folder;
  private final Path built;
  private @Nullable Session session;

  public Hive(Site site) {
    this.site = site;
    folder = site.state().resolve("hive");
    built = site.root().resolve("deploy/java8/hive/target");
  }

  /** The home of the Java that Hive's session and tasks run on. Hive 3 runs on no later one. */
  public static Optional<Path> java8() {
    return Optional.ofNullable(System.getenv("JAVA8_HOME")).map(Path::of);
  }

  /** Starts the session on the cluster of that {@code configuration}, and loads these tables. */
  public void start(Path configuration, Map<String, Path> avro, Map<String, String> settings)
      throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    Path javaHome = java8().orElseThrow();
    List<String> words =
        List.of(
            javaHome.resolve("bin/java").toString(),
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
    for (String container : List.of("yarn.app.mapreduce.am", "mapreduce.map", "mapreduce.reduce")) {
      statements.add("SET %s.env=JAVA_HOME=%s".formatted(container, javaHome));
    }
    // Hive's tasks expect this of the cluster, and Hadoop 3.4 no longer has it.
    libraries("commons-collections-.*").forEach(jar -> statements.add("ADD JAR " + jar.toUri()));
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
    // Hive reads no number that starts with its point.
    String select = query.select().replaceAll("(?<= )\\.(?=\\d)", "0.");
    return Entrant.of(
        "Hive",
        site,
        query,
        () ->
            site.withServersWork(
                () ->
                    requireNonNull(session).measure(List.of(query.writingTo(site.out(), select)))));
  }

  @Override
  public void close() throws IOException {
    if (session != null) {
      session.close();
    }
  }

  /** Hive's own jars and logging, then the cluster's Hadoop, and then Hive's other libraries. */
  private String classPath(Path configuration) throws IOException {
    List<String> entries = new ArrayList<>();
    Stream.of(site.root().resolve("bench/hive"), configuration, built.resolve("classes"))
        .forEach(entry -> entries.add(entry.toString()));
    libraries("(hive|log4j)-.*").forEach(jar -> entries.add(jar.toString()));
    entries.add(site.release().resolve("sandbox/tenon-hadoop.jar").toString());
    entries.add(built.resolve("lib") + "/*");
    return String.join(File.pathSeparator, entries);
  }

  private Stream<Path> libraries(String names) throws IOException {
    return TableFiles.list(built.resolve("lib")).stream()
        .filter(jar -> jar.getFileName().toString().matches(names));
  }
}
