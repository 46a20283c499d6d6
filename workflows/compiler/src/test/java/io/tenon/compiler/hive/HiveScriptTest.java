package io.tenon.compiler.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.compiler.TestPipelines;
import io.tenon.compiler.model.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveScriptTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  @Test
  void declaresEachStepWithQuotedNamesAndHivesTypes() throws IOException {
    Files.writeString(
        folder.resolve("all.avsc"),
        """
        {"type": "record", "name": "All", "doc": "it's; free text", "fields": [
          {"name": "order", "type": "int"},
          {"name": "Price", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}]},
          {"name": "date", "type": {"type": "int", "logicalType": "date"}},
          {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
          {"name": "tags", "type": {"type": "array", "items": "string"}},
          {"name": "dt", "type": "string"}]}
        """);
    String script =
        script(
            "/it's;here",
            "all-days: {job: ingest, in: '/in/{day}', schema: all.avsc, format: json}",
            "once: {job: ingest, in: /a.csv, schema: row.avsc}");

    assertThat(script)
        .contains(
            """
            CREATE EXTERNAL TABLE IF NOT EXISTS `my_pipe`.`all_days` (
              `order` INT,
              `Price` DECIMAL(9,2),
              `date` DATE,
              `at` TIMESTAMP,
              `tags` ARRAY<STRING>
            )
            PARTITIONED BY (`dt` STRING)
            STORED AS AVRO
            LOCATION '/it\\'s\\;here/my-pipe/all-days'
            """,
            "MSCK REPAIR TABLE `my_pipe`.`all_days`;",
            "`my_pipe`.`once` (\n  `id` BIGINT,\n  `city` STRING\n)\nSTORED AS AVRO")
        .doesNotContain("free text", "REPAIR TABLE `my_pipe`.`once`");
    assertThat(warnings).singleElement().asString().contains("hides the column");
  }

  @Test
  void historyIsOneTableForAllDays() throws IOException {
    assertThat(
            script(
                "/w",
                "rows: {job: ingest, in: '/in/{day}', schema: row.avsc}",
                "kept: {job: history, in: rows, key: id}"))
        .contains(
            "`valid_from` DATE,\n  `valid_to` DATE\n)\nSTORED AS AVRO\nLOCATION '/w/my-pipe/kept'");
  }

  @Test
  void stepWhoseColumnsAreUnknownIsNamedAndLeftOut() throws IOException {
    assertThat(script("/w", "guessed: {job: ingest, in: /a.csv}"))
        .doesNotContain("CREATE EXTERNAL");
    assertThat(warnings).singleElement().asString().contains("guessed", "'schema'");
  }

  private String script(String warehouse, String... steps) throws IOException {
    Pipeline pipeline =
        TestPipelines.read(
            folder,
            "name: my-pipe\nfirst-day: 2024-01-01\nsteps:\n  " + String.join("\n  ", steps));
    return HiveScript.tables(pipeline, warehouse, warnings::add);
  }
}
