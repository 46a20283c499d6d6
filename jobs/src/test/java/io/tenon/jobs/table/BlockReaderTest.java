package io.tenon.jobs.table;

import static io.tenon.jobs.table.StockFiles.IDS;
import static io.tenon.jobs.table.StockFiles.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.format.Scan;
import io.tenon.jobs.format.TableReader;
import io.tenon.jobs.format.TableScan;
import io.tenon.jobs.job.Desk;
import io.tenon.jobs.operator.RowAdapter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockReaderTest {
  @TempDir Path folder;
  private final Desk desk = new Desk();

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
  void everyCodecAgreesWithTheStockLibraryBothWays(String codec) throws IOException {
    Path file = folder.resolve("ids.avro");
    StockFiles.writeIds(file, codec, 0, 25);
    assertThat(desk.ids(file)).isEqualTo(range(0, 25));

    BlockWriter writer = new BlockWriter(Files.newOutputStream(file), IDS, codec);
    try (writer) {
      for (long id = 0; id < 60_000; id++) {
        writer.buffer().writeLong(id);
        writer.endRow();
      }
    }
    assertThat(StockFiles.ids(file)).isEqualTo(range(0, 60_000));
    assertThat(desk.ids(file)).isEqualTo(range(0, 60_000));
    assertThat(List.of(writer.rows(), writer.bytes())).containsExactly(60_000L, Files.size(file));
  }

  @Test
  void anEmptyBlockHidesNoRowsAtAnySplitSize() throws IOException {
    Path file = folder.resolve("ids.avro");
    int cut = StockFiles.writeIds(file, "null", 0, 20).get(1).intValue();
    byte[] bytes = Files.readAllBytes(file);
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(bytes, 0, cut);
      out.write(new byte[] {0, 0});
      out.write(bytes, cut - 16, bytes.length - cut + 16);
    }
    for (long split = 1; split <= Files.size(file); split++) {
      assertThat(idsInSplits(file, split)).as("splits of %d", split).isEqualTo(range(0, 20));
    }
  }

  @Test
  void aMarkerIsFoundAtAnyDistanceFromTheStartOfASplit() throws IOException {
    Path file = folder.resolve("ids.avro");
    try (BlockWriter writer = new BlockWriter(Files.newOutputStream(file), IDS, "null")) {
      for (long id = 0; id < 25_000; id++) {
        writer.buffer().writeLong(id);
        writer.endRow();
      }
    }

    // The first block takes 64 KB, and its marker is looked for 8 KB at a time.
    for (long split = 57_300; split < 57_600; split++) {
      assertThat(idsInSplits(file, split)).as("splits of %d", split).hasSize(25_000);
    }
  }

  @Test
  void aFileCutAnywhereButBetweenBlocksIsNamed() throws IOException {
    Path file = folder.resolve("cut.avro");
    List<Long> ends = StockFiles.writeIds(file, "snappy", 0, 30);
    byte[] bytes = Files.readAllBytes(file);
    for (int length = 1; length < bytes.length; length++) {
      Files.write(file, Arrays.copyOf(bytes, length));
      for (long split : ends.contains((long) length) ? List.<Long>of() : List.of(17L, 1000L)) {
        assertThatThrownBy(() -> idsInSplits(file, split), "cut at %d", length)
            .isInstanceOf(RunFailedException.class)
            .hasMessageContaining("cut.avro");
      }
    }
  }

  @Test
  void noChangedByteInASnappyFileChangesItsRowsUnnoticed() throws IOException {
    Path file = folder.resolve("flipped.avro");
    int header = StockFiles.writeIds(file, "snappy", 0, 30).get(0).intValue();
    byte[] bytes = Files.readAllBytes(file);
    for (int at = header - 16; at < bytes.length; at++) {
      for (int mask : new int[] {1, 2, 20, 0x80}) {
        byte[] changed = bytes.clone();
        changed[at] ^= (byte) mask;
        Files.write(file, changed);
        assertThatThrownBy(() -> idsInSplits(file, 50), "byte %d, mask %d", at, mask)
            .isInstanceOf(RunFailedException.class)
            .hasMessageContaining("flipped.avro is damaged");
      }
    }
  }

  @Test
  void aCutBetweenBlocksShowsAgainstTheManifest() throws IOException {
    Path file = folder.resolve("ids.avro");
    StockFiles.writeIds(file, "null", 0, 20);
    TableFile promised = new TableFile(file.toUri(), Files.size(file), 0, 30);
    assertThatThrownBy(() -> desk.ids(new Table("ids", IDS, List.of(promised), null)))
        .hasMessageContainingAll("ids.avro", "20 rows", "says 30");
  }

  @Test
  void anUnknownCodecIsNamedWhenTheTableIsOpened() throws IOException {
    Path file = folder.resolve("ids.avro");
    StockFiles.writeIds(file, "snappy", 0, 20);
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, content.replace("snappy", "brotli"), StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> desk.open(file)).hasMessageContainingAll("ids.avro", "codec 'brotli'");
  }

  @Test
  void aScanCanStopEarly() throws IOException {
    StockFiles.writeIds(folder.resolve("ids.avro"), "null", 0, 30);
    for (int limit : new int[] {0, 13, 30}) {
      List<Object> ids = new ArrayList<>();
      boolean all =
          TableScan.forEachWhile(
              desk.configuration,
              desk.open(folder),
              () -> ids.size() < limit,
              row -> ids.add(row.value(0)));
      assertThat(ids).isEqualTo(range(0, limit));
      assertThat(all).isEqualTo(limit == 30);
    }
  }

  private List<Object> idsInSplits(Path path, long split) throws IOException {
    TableFile file = new TableFile(path.toUri(), Files.size(path), 0, -1);
    List<Object> ids = new ArrayList<>();
    for (long start = 0; start < file.bytes(); start += split) {
      long length = Math.min(split, file.bytes() - start);
      TableScan.scan(
          new TableReader(desk.configuration, Scan.of(IDS)),
          new FileRange(file, start, length),
          () -> true,
          new RowAdapter(IDS, row -> ids.add(row.value(0))),
          ReadProgress.UNHEARD);
    }
    return ids;
  }
}
