package io.tenon.jobs.table;

import static io.tenon.jobs.table.StockFiles.record;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.job.Desk;
import io.tenon.jobs.row.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @TempDir Path folder;
  private final Desk desk = new Desk();

  @Test
  void aSchemaMayNestToTheLimitAndNoFurther() throws IOException {
    Schema deepest = SchemaText.parse(nested(Limits.NESTING), "deep.avsc");
    StockFiles.write(folder.resolve("deep.avro"), deepest, List.of());
    assertThat(desk.rows(desk.open(folder))).containsExactly(List.of(List.of()));
    for (int levels : new int[] {Limits.NESTING + 1, 50_000}) {
      assertThatThrownBy(() -> SchemaText.parse(nested(levels), "deep.avsc"))
          .isInstanceOf(WrongCallException.class)
          .hasMessageContainingAll("deep.avsc", "limit of 100 levels");
    }
    Schema tooDeep = new Schema.Parser().parse(new String(nested(101), UTF_8));
    StockFiles.write(folder.resolve("deep.avro"), tooDeep, List.of());
    assertThatThrownBy(() -> desk.open(folder))
        .hasMessageContainingAll("deep.avro", "limit of 100");
  }

  @Test
  void aTableMayHaveColumnsUpToTheLimit() throws IOException {
    Path file = StockFiles.write(folder.resolve("wide.avro"), wide(0, Limits.COLUMNS));
    desk.run("copy", "--in", file, "--out", folder.resolve("out"));
    assertThat(desk.rows(desk.open(folder.resolve("out"))))
        .singleElement()
        .asList()
        .hasSize(10_000);
    StockFiles.write(file, wide(0, Limits.COLUMNS + 1));
    assertThatThrownBy(() -> desk.open(file))
        .hasMessageContainingAll("wide.avro", "10001 columns", "limit is 10000");
  }

  @Test
  void aResultThatNoJobCouldReadIsNotPublished() throws IOException {
    StockFiles.write(folder.resolve("in/a"), wide(0, 6000));
    StockFiles.write(folder.resolve("in/b"), wide(5999, 12_000));
    assertThatThrownBy(
            () -> desk.run("copy", "--in", folder.resolve("in"), "--out", folder.resolve("out")))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContainingAll("12000 columns", "--select");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aRowPastTheLimitIsNeitherReadNorWritten() throws IOException {
    Schema schema = record("b:'bytes'");
    Path file =
        StockFiles.write(folder.resolve("big.avro"), schema, ByteBuffer.allocate(Limits.ROW_BYTES));
    assertThatThrownBy(() -> desk.rows(desk.open(file)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("big.avro", "limit of 64 MB");
    try (BlockWriter writer = new BlockWriter(OutputStream.nullOutputStream(), schema, "null")) {
      writer.buffer().writeText("small");
      writer.endRow();
      writer.buffer().extend(Limits.ROW_BYTES);
      writer.endRow();
      writer.buffer().extend(Limits.ROW_BYTES + 1);
      assertThatThrownBy(writer::endRow).hasMessageContaining("limit of 64 MB");
    }
  }

  @Test
  void aBlockPastTheLimitIsRefusedBeforeItIsUnpacked() throws IOException {
    Path file = folder.resolve("bomb.avro");
    int header = StockFiles.writeIds(file, "snappy", 0, 0).get(0).intValue();
    byte[] start = Files.readAllBytes(file);
    // Snappy's data opens with its unpacked length, here 2^28 + 1.
    byte[] packed = Arrays.copyOf(new byte[] {-127, -128, -128, -128, 1}, 13 << 20);
    ByteSink content = new ByteSink();
    content.write(start);
    content.writeLong(1);
    content.writeSized(packed, 0, packed.length);
    content.write(start, header - ContainerFile.SYNC_BYTES, ContainerFile.SYNC_BYTES);
    Files.write(file, content.toByteArray());
    assertThatThrownBy(() -> desk.ids(file))
        .hasMessageContainingAll("bomb.avro", "limit of 256 MB");
  }

  @Test
  void aRecursiveRowThatIsTooDeepIsNamed() throws IOException {
    Path file = folder.resolve("chain.avro");
    try (BlockWriter writer =
        new BlockWriter(Files.newOutputStream(file), record("next:['null','Row']"), "snappy")) {
      IntStream.range(0, 1_000_000).forEach(level -> writer.buffer().writeLong(1));
      writer.buffer().writeLong(0);
      writer.endRow();
    }
    assertThatThrownBy(() -> desk.rows(desk.open(file)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("chain.avro", "nested too deeply");
  }

  private static Schema wide(int from, int to) {
    return record(
        IntStream.range(from, to)
            .mapToObj(i -> "c" + i + ":['null','int']")
            .toArray(String[]::new));
  }

  private static byte[] nested(int levels) {
    String type = "{'type':'array','items':".repeat(levels - 1) + "'int'" + "}".repeat(levels - 1);
    return ("{'type':'record','name':'R','fields':[{'name':'a','type':" + type + "}]}")
        .replace('\'', '"')
        .getBytes(UTF_8);
  }
}
