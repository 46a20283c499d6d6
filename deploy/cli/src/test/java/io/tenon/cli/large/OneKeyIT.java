package io.tenon.cli.large;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.table.BlockWriter;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gigabyte of rows that all share one key, in a heap of 384 MB. */
@Tag("slow")
class OneKeyIT {
  private static final int ROWS = 1 << 23;
  private static final int TEXT_BYTES = 128;

  @TempDir static Path folder;

  @BeforeAll
  static void writeTables() throws IOException {
    TestTable.of("k long, name string", 7L, "seven", 8L, "eight").write(folder.resolve("few"));
    Random random = new Random(1);
    byte[] noise = new byte[TEXT_BYTES];
    try (BlockWriter out =
        new BlockWriter(
            Files.newOutputStream(folder.resolve("huge.avro")),
            Columns.schema("k long, n long, noise bytes"),
            "snappy")) {
      for (long row = 0; row < ROWS; row++) {
        random.nextBytes(noise);
        out.buffer().writeLong(7);
        out.buffer().writeLong(row * 7919 % ROWS);
        out.buffer().writeSized(noise, 0, noise.length);
        out.endRow();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "huge.avro,few,inner,auto,0",
    "huge.avro,few,full,reduce,1",
    "few,huge.avro,left,reduce,1",
    "few,huge.avro,full,auto,1"
  })
  void joins(
      String left, String right, String type, String strategy, int unmatched, @TempDir Path out) {
    assertThat(
            run(
                "join",
                "--left",
                left,
                "--right",
                right,
                "--on",
                "k",
                "--type",
                type,
                "--strategy",
                strategy,
                "--out",
                out.resolve("joined")))
        .contains(String.format(Locale.ROOT, " %,d rows out", ROWS + unmatched));
  }

  @Test
  void sorts(@TempDir Path out) {
    assertThat(
            run(
                "sort",
                "--in",
                "huge.avro",
                "--group-by",
                "k",
                "--order-by",
                "n desc",
                "--rank",
                "place",
                "--check",
                "every(n + place = " + ROWS + ")",
                "--out",
                out.resolve("sorted")))
        .contains(String.format(Locale.ROOT, " %,d rows out", ROWS));
  }

  @Test
  void countsDistinctValues(@TempDir Path out) throws IOException {
    run(
        "aggregate",
        "--in",
        "huge.avro",
        "--group-by",
        "k",
        "--select",
        "k, count(distinct noise) as n",
        "--out",
        out.resolve("counted"));
    assertThat(TestTable.read(out.resolve("counted")).lines()).containsExactly("7|" + ROWS);
  }

  private static String run(Object... words) {
    return TenonProcess.in(folder).with("TENON_JAVA_OPTS", "-Xmx384m").run(words).succeeded().err();
  }
}
