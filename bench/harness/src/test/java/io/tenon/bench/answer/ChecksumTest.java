package io.tenon.bench.answer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksumTest {
  private static final List<String> KEY = List.of("id");

  @TempDir Path folder;

  @Test
  void theOrderOfRowsAndColumnsMakesNoDifference() throws IOException {
    assertThat(Checksum.of(table("id ts", "1 5", "2 6")))
        .isEqualTo(Checksum.of(table("ts id", "6 2", "5 1")));
  }

  @Test
  void aLostRepeatedMixedUpOrRenamedValueShows() throws IOException {
    assertThat(Checksum.of(table("id ts", "1 5", "2 6")))
        .isNotIn(
            Checksum.of(table("id ts", "1 5")),
            Checksum.of(table("id ts", "1 5", "1 5")),
            Checksum.of(table("id ts", "1 6", "2 5")),
            Checksum.of(table("id ts", "5 1", "6 2")),
            Checksum.of(table("id at", "1 5", "2 6")));
  }

  @Test
  void aSortMustKeepEachGroupWholeAndInOrder() throws IOException {
    Path broken = table("id ts", "1 7", "2 6", "1 5");
    Path rising = table("id ts", "1 5", "1 7", "2 6");
    Checksum answer = Answers.sort(broken, KEY);

    assertThat(Checksum.ofSorted(table("id ts", "2 6", "1 7", "1 5"), KEY, "ts")).isEqualTo(answer);
    assertThat(Checksum.ofSorted(broken, KEY, "ts")).isNotEqualTo(answer);
    assertThatThrownBy(() -> Checksum.ofSorted(rising, KEY, "ts"))
        .hasMessageContaining("row 2 is out of order");
  }

  @Test
  void theAnswerToAJoinIsTheChecksumOfItsRows() throws IOException {
    Path left = table("owner ts", "1 5", "2 6", "1 7");
    Path right = table("id age", "1 30", "3 40");

    assertThat(Answers.join(left, List.of("owner"), right, KEY))
        .isEqualTo(Checksum.of(table("owner ts age", "1 5 30", "1 7 30")));
  }

  private Path table(String header, String... rows) throws IOException {
    SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("row").fields();
    List.of(header.split(" ")).forEach(fields::requiredLong);
    Schema schema = fields.endRecord();
    Path table = Files.createTempDirectory(folder, "table");
    try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(schema, table.resolve("part.avro").toFile());
      for (String row : rows) {
        GenericRecord record = new GenericData.Record(schema);
        String[] values = row.split(" ");
        for (int column = 0; column < values.length; column++) {
          record.put(column, Long.parseLong(values[column]));
        }
        out.append(record);
      }
    }
    return table;
  }
}
