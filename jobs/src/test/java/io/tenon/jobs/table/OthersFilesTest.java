package io.tenon.jobs.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.testing.SharedData;
import io.tenon.jobs.testing.TestJobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Container files that Avro, Arrow and Spark wrote come out of jobs as they went in. */
class OthersFilesTest {
  @TempDir Path folder;
  private final TestJobs jobs = new TestJobs();

  @TestFactory
  Stream<DynamicTest> everyFileReadsBackEqualWithTheStockReader() throws IOException {
    Path data = SharedData.path("avro");
    Map<String, Integer> rows = new TreeMap<>();
    Files.readAllLines(data.resolve("MANIFEST.tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t"))
        .forEach(cells -> rows.put(cells[0], Integer.valueOf(cells[5])));
    try (Stream<Path> files = Files.walk(data)) {
      assertThat(files.filter(file -> file.toString().endsWith(".avro")))
          .hasSameSizeAs(rows.keySet());
    }
    return rows.keySet().stream()
        .map(
            name ->
                DynamicTest.dynamicTest(
                    name, () -> pass(data.resolve(name), rows.get(name), folder.resolve(name))));
  }

  private void pass(Path file, int rows, Path work) throws IOException {
    List<GenericRecord> original = StockFiles.read(file);
    assertThat(original).hasSize(rows);

    jobs.run("select", "--in", file, "--out", work.resolve("copied"));
    assertThat(StockFiles.read(work.resolve("copied"))).isEqualTo(original);

    Optional<Schema.Field> key =
        original.get(0).getSchema().getFields().stream()
            .filter(field -> isKey(ValueType.of(field.schema()).kind()))
            .findFirst();
    if (key.isPresent()) {
      String order = '"' + key.get().name() + '"';
      jobs.run("sort", "--in", file, "--order-by", order, "--out", work.resolve("sorted"));
      assertThat(StockFiles.read(work.resolve("sorted")))
          .containsExactlyInAnyOrderElementsOf(original);
    }
  }

  private static boolean isKey(Kind kind) {
    return !Set.of(Kind.RECORD, Kind.ARRAY, Kind.MAP, Kind.MIXED, Kind.NULL).contains(kind);
  }
}
