package io.tenon.jobs.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Flat columns come back from every encoding, wherever pages and runs of nulls end. */
class ParquetPagesTest {
  private static final MessageType TYPE =
      MessageTypeParser.parseMessageType(
          """
          message m {
            required int32 id; optional int32 i; optional int64 l; optional float f; optional double d;
            optional binary s (UTF8); optional fixed_len_byte_array(8) money (DECIMAL(18,2));
          }""");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyValueComesBack(int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Path file = folder.resolve("rows.parquet");
    List<String> written = new ArrayList<>();
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(TYPE)
            .withWriterVersion(WriterVersion.values()[seed % 2])
            .withDictionaryEncoding(seed % 3 > 0)
            .withByteStreamSplitEncoding(seed % 4 > 1)
            .withDictionaryPageSize(1 << (9 + random.nextInt(8)))
            .withPageRowCountLimit(100 + random.nextInt(2500))
            .build()) {
      while (written.size() < 5000) {
        // A stretch with no nulls, some or only nulls, and with one value, a few or any.
        int nullsInFour = List.of(0, 0, 1, 4).get(random.nextInt(4));
        int bits = List.of(1, 3, 9, 56).get(random.nextInt(4));
        for (int left = random.nextInt(1500); left > 0; left--) {
          Group row = new SimpleGroup(TYPE).append("id", written.size());
          List<Object> values = new ArrayList<>(List.of(written.size()));
          values.addAll(
              random.nextInt(4) < nullsInFour
                  ? Collections.nCopies(6, null)
                  : fill(row, random.nextLong() >> (Long.SIZE - bits)));
          writer.write(row);
          written.add(Texts.line(values));
        }
      }
    }

    assertThat(new TestJobs().lines(file)).isEqualTo(written);
  }

  private static List<Object> fill(Group row, long number) {
    String text = number == 0 ? "" : "é" + number;
    row.append("i", (int) number)
        .append("l", number << 8)
        .append("f", (short) number / 4f)
        .append("d", number / 8.0)
        .append("s", text)
        .append(
            "money", Binary.fromConstantByteArray(ByteBuffer.allocate(8).putLong(number).array()));
    return Arrays.asList(
        (int) number,
        number << 8,
        (short) number / 4f,
        number / 8.0,
        text,
        BigDecimal.valueOf(number, 2));
  }
}
