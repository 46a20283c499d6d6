package io.tenon.jobs.testing;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One join from Apache Hive's own tests, with the rows that Hive gave. */
public record HiveJoin(
    TestTable left,
    TestTable right,
    String type,
    List<String> leftKeys,
    List<String> rightKeys,
    List<String> expected) {
  /** All cases. The right side's columns are renamed, since Hive's rows keep both keys. */
  public static List<HiveJoin> all() throws IOException {
    JsonNode file = new ObjectMapper().readTree(SharedData.path("hive-joins/cases.json").toFile());
    List<HiveJoin> cases = new ArrayList<>();
    for (JsonNode join : file.get("cases")) {
      List<List<Object>> keys = rows(join.get("on"));
      cases.add(
          new HiveJoin(
              table(file.get("tables").get(join.get("left").asText()), ""),
              table(file.get("tables").get(join.get("right").asText()), "r_"),
              join.get("type").asText().replaceAll("semi|anti", "left-$0"),
              keys.stream().map(pair -> "" + pair.get(0)).toList(),
              keys.stream().map(pair -> "r_" + pair.get(1)).toList(),
              rows(join.get("expected")).stream().map(Texts::line).toList()));
    }
    return cases;
  }

  /** The keys as {@code --on} takes them. */
  public String on() {
    return IntStream.range(0, leftKeys.size())
        .mapToObj(key -> leftKeys.get(key) + "=" + rightKeys.get(key))
        .collect(Collectors.joining(","));
  }

  private static TestTable table(JsonNode table, String prefix) {
    List<List<Object>> rows = rows(table.get("rows"));
    List<String> columns = new ArrayList<>();
    for (JsonNode name : table.get("columns")) {
      boolean isText = rows.stream().anyMatch(row -> row.get(columns.size()) instanceof String);
      columns.add(prefix + name.asText() + (isText ? " string?" : " int?"));
    }
    return new TestTable(Columns.schema(String.join(", ", columns)), rows);
  }

  private static List<List<Object>> rows(JsonNode rows) {
    return new ObjectMapper().convertValue(rows, new TypeReference<>() {});
  }
}
