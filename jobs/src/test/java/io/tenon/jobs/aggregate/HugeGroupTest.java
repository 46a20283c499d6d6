package io.tenon.jobs.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.JobMain;
import io.tenon.jobs.table.BlockWriter;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HugeGroupTest {
  private static final int ROWS = 10_600_000;
  private static final int DISTINCT = 9_000_000;

  @TempDir Path folder;

  @Test
  void countsDistinctValuesOfAGigabyteWithOneKeyInASmallHeap() throws Exception {
    Path in = folder.resolve("in.avro");
    try (BlockWriter writer =
        new BlockWriter(Files.newOutputStream(in), Columns.schema("k int, v string"), "null")) {
      for (int row = 0; row < ROWS; row++) {
        writer.buffer().writeLong(1);
        writer.buffer().writeText((10_000_000 + row * 7L % DISTINCT + "__").repeat(10));
        writer.endRow();
      }
    }
    assertThat(Files.size(in)).isGreaterThan(1L << 30);
    Path out = folder.resolve("out");
    Path log = folder.resolve("log");

    Process job =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx384m",
                "-cp",
                System.getProperty("java.class.path"),
                JobMain.class.getName(),
                "aggregate",
                "--in",
                in.toString(),
                "--out",
                out.toString(),
                "--group-by",
                "k",
                "--select",
                "k, count(distinct v), count(*)")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    try {
      assertThat(job.waitFor(15, TimeUnit.MINUTES)).isTrue();
    } finally {
      job.destroyForcibly();
    }
    assertThat(job.exitValue()).as(Files.readString(log)).isZero();
    assertThat(TestTable.read(out).lines()).containsExactly("1|" + DISTINCT + "|" + ROWS);
  }
}
