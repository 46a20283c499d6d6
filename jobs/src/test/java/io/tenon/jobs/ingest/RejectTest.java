package io.tenon.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.RowCounts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectTest {
  private Landing landing;

  @BeforeEach
  void makeFolder(@TempDir Path folder) {
    landing = new Landing(folder);
  }

  @Test
  void raggedRowsAreNeitherPaddedNorCutAndCanBeReadAfterTheFailure() throws IOException {
    landing
        .with("a,b,c\n1,2\n1,2,3,4\n")
        .failure()
        .contains("a.csv, line 2", "a.csv, line 3", "--max-rejects", "tenon cat");
    assertThat(landing.out()).doesNotExist();
    assertThat(landing.rejects())
        .extracting(reject -> reject.get("line") + " " + reject.get("text").asText())
        .containsExactly("2 1,2", "3 1,2,3,4");
  }

  @Test
  void aRejectHasItsFileLineColumnTextAndReason() throws IOException {
    landing
        .with("note,id\n\"two\nlines\",1\n\"a \"\"b\"\"\",x\n")
        .load(landing.schema("id long, note text"), "--max-rejects=1");
    JsonNode reject = landing.rejects().get(0);
    assertThat(reject.get("file").asText()).endsWith("a.csv");
    assertThat(reject.get("line").asLong()).isEqualTo(4);
    assertThat(reject.get("column").asText()).isEqualTo("id");
    assertThat(reject.get("text").asText()).isEqualTo("\"a \"\"b\"\"\",x");
    assertThat(reject.get("reason").asText()).isEqualTo("'x' is not a number");
  }

  @Test
  void everyRowIsCounted() throws IOException {
    landing.with("id,note\n1,a\n\n,\n\"\",\"\"\n2,b\nx,c\n3,d\ntotal,3\n");
    Manifest manifest =
        landing.load(
            landing.schema("id long, note text"),
            "--where=id > 1",
            "--select=note",
            "--max-rejects=25%",
            "--skip-trailer=1");
    assertThat(manifest.rows()).isEqualTo(new RowCounts(8, 2, 1, 4, 1));
    assertThat(landing.csv("")).isEqualTo("note\nb\nd\n");
  }

  @Test
  void oneRejectTooManyLeavesTheOldTable() throws IOException {
    String schema = landing.schema("id long");
    landing.with("id\n1\n").load(schema);
    landing
        .with("id\n2\n3\n4\nx\n")
        .failure(schema, "--max-rejects=24.9%")
        .contains("1 of 4 rows is bad");
    assertThat(landing.csv("")).isEqualTo("id\n1\n");
  }

  @Test
  void onlyAnEmptyCellAndTheNullTextAreNull() throws IOException {
    landing.with("id,note\n1,\\N\n2,NULL\n3,\n4,\"\"\n");
    assertThat(landing.values()).containsExactly("1,\"\\\\N\"", "2,\"NULL\"", "3,null", "4,null");
    assertThat(landing.values("--null-text", "\\N"))
        .containsExactly("1,null", "2,\"NULL\"", "3,null", "4,null");
    assertThat(landing.values("--null-text", "\\N", "--keep-empty"))
        .containsExactly("1,null", "2,\"NULL\"", "3,\"\"", "4,\"\"");
    landing
        .failure(landing.schema("id long, note long"))
        .contains("line 2, column note", "--null-text '\\N'");
  }

  @Test
  void datesAreRejectedRatherThanGuessed() throws IOException {
    landing.with("day\n2023-02-29\n2023/2/7\n04/05/2023\n");
    assertThat(landing.values(landing.schema("day date"), "--max-rejects=2"))
        .containsExactly("\"2023-02-07\"");
    assertThat(landing.rejects().get(0).get("reason").asText()).contains("not a day");
    assertThat(landing.rejects().get(1).get("reason").asText())
        .contains("ambiguous", "--date-format");
  }

  @Test
  void aRowPastALimitIsRefused() throws IOException {
    landing
        .with("a,b\n1," + "x".repeat(Cells.MOST_CHARACTERS) + "\n")
        .failure()
        .contains("line 2", "limit of 8000000 characters");
    landing
        .with("a,b\n" + "1,".repeat(Cells.MOST_COLUMNS) + "1\n")
        .failure()
        .contains("line 2", "limit of 10000 columns");
    landing
        .with("a,b\n1,2\n3,\"x\n" + "4,y\n".repeat(3_000_000))
        .failure()
        .contains("line 3", "quote that never closes");
  }

  @Test
  void aRowAtTheLimitsLoads() throws IOException {
    assertThat(
            landing
                .with("a,b\n1,\"" + "x".repeat(Cells.MOST_CHARACTERS - 1) + "\"\n")
                .load()
                .rows()
                .written())
        .isOne();
    String row =
        IntStream.range(0, Cells.MOST_COLUMNS)
            .mapToObj(column -> "c" + column)
            .collect(Collectors.joining(","));
    assertThat(landing.with(row + "\nx" + row + "\n").load().schema().getFields())
        .hasSize(Cells.MOST_COLUMNS);
  }
}
