package io.tenon.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs each line of standard input as a statement, and prints a line when it has finished. After a
 * file's name and a tab comes a query, whose rows are written to that file with tabs between cells.
 */
public final class SparkStatements {
  private SparkStatements() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = onThisMachine().getOrCreate();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] parts = line.split("\t", 2);
        Dataset<Row> result = spark.sql(parts[parts.length - 1]);
        if (parts.length == 2) {
          Files.write(
              Path.of(parts[0]),
              result.collectAsList().stream().map(SparkStatements::line).toList());
        }
        System.out.println("done");
      }
    }
  }

  private static String line(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(column -> Objects.toString(row.get(column), ""))
        .collect(Collectors.joining("\t"));
  }

  /** Spark's default of 200 shuffle partitions would be unfair to it on one machine. */
  static SparkSession.Builder onThisMachine() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.avro.compression.codec", "snappy")
        .config("spark.sql.shuffle.partitions", 2L * Runtime.getRuntime().availableProcessors());
  }
}
