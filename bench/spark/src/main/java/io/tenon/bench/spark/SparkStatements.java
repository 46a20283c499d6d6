package io.tenon.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.apache.spark.sql.SparkSession;

/** Runs each line of standard input as a statement, and prints a line when it has finished. */
public final class SparkStatements {
  private SparkStatements() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = onThisMachine().getOrCreate();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        spark.sql(line);
        System.out.println("done");
      }
    }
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
