package io.tenon.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code cat} prints loads back to the same table. */
class RoundTripTest {
  @TempDir Path folder;

  @Test
  void everyTypeComesBack() throws IOException {
    Landing json = new Landing(folder.resolve("json"));
    String columns =
        "t text, i int, l long, f float, d double, m decimal(30,4), b boolean, day date, time time-micros, at timestamp-micros, clock local-timestamp-millis, raw bytes,"
            + " e {\"type\":\"enum\",\"name\":\"E\",\"symbols\":[\"A\",\"B\"]}, list {\"type\":\"array\",\"items\":[\"null\",\"string\"]}, map {\"type\":\"map\",\"values\":\"double\"}";
    json.with(
        "a.jsonl",
        """
        {"t":"a,\\"b\\"\\r\\n億 ","i":-2147483648,"l":1,"f":0.1,"d":1.0E-300,"m":-1.5,"b":true,"day":"0001-01-01","time":"00:00:00.000001","at":"1969-12-31T23:59:59.5Z","clock":"2024-03-10T02:30:00","raw":"AP8=","e":"B","list":["",null],"map":{"k":1e100}}
        {"t":"","f":"NaN","d":-0.0,"raw":"","list":[],"map":{}}
        {"d":"-Infinity","f":3.4028235E38}
        {}
        """);
    List<String> rows = json.rows(json.schema(columns));
    assertThat(rows).hasSize(4);
    Landing back = new Landing(folder.resolve("csv")).with(json.csv("\\N"));
    assertThat(back.rows(json.schema(columns), "--null-text=\\N", "--keep-empty")).isEqualTo(rows);
    Landing again = new Landing(folder.resolve("again")).with("a.jsonl", String.join("\n", rows));
    assertThat(again.rows(json.schema(columns))).isEqualTo(rows);
  }

  @Test
  void awkwardTextComesBack() throws IOException {
    List<String> texts =
        Arrays.asList(
            null, "", " ", "a", "b", "\"", ",", "\n", "\r", "#", "\uFEFFa", "\0", "\uFFFF", "𝄞");
    StringBuilder lines = new StringBuilder();
    ObjectMapper mapper = new ObjectMapper();
    for (String a : texts) {
      for (String b : texts) {
        lines.append(mapper.createObjectNode().put("a", a).put("b", b)).append('\n');
      }
    }
    Landing json = new Landing(folder.resolve("json")).with("a.jsonl", lines.toString());
    String schema = json.schema("a text, b text");
    List<String> rows = json.rows(schema);
    assertThat(rows).hasSize(texts.size() * texts.size());
    assertThat(
            new Landing(folder.resolve("csv"))
                .with(json.csv("NULL"))
                .rows(schema, "--null-text=NULL", "--keep-empty"))
        .isEqualTo(rows);
  }
}
