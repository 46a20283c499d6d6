package io.tenon.jobs.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Two seeded tables with their keys, a filter and a select list, joined by Tenon and by DuckDB. */
public final class JoinComparison {
  private final Random random;
  private final Path folder;
  private final List<String> leftKeys = new ArrayList<>();
  private final List<String> rightKeys = new ArrayList<>();
  private final TestTable left;
  private final TestTable right;
  private int runs;

  /** Writes the tables to {@code left} and {@code right} in the folder. */
  public JoinComparison(long seed, Path folder) throws IOException {
    this.folder = folder;
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    RandomTable lefts =
        new RandomTable(random)
            .column("lid", Columns.type("int?"))
            .comparable("same")
            .nested("lnested");
    RandomTable rights =
        new RandomTable(random)
            .column("rid", Columns.type("long"))
            .comparable("SAME")
            .nested("rnested");
    for (int key = 0, keys = 1 + random.nextInt(3) / 2; key < keys; key++) {
      // The first key goes through the families in turn, so that few seeds cover them all.
      List<String> family =
          key == 0
              ? RandomTable.FAMILIES.get(Math.floorMod(seed, RandomTable.FAMILIES.size()))
              : RandomTable.pick(random, RandomTable.FAMILIES);
      leftKeys.add("k" + key);
      rightKeys.add((random.nextBoolean() ? "k" : "r") + key);
      lefts.comparable(leftKeys.get(key), family);
      rights.comparable(rightKeys.get(key), family);
    }
    left = lefts.shuffleColumns().rows(RandomTable.pick(random, List.of(6, 60, 150)));
    right = rights.shuffleColumns().rows(RandomTable.pick(random, List.of(3, 12, 90)));
    left.write(folder.resolve("left"), 1 + random.nextInt(3));
    right.write(folder.resolve("right"), 1 + random.nextInt(3));
  }

  public Path right() {
    return folder.resolve("right");
  }

  /** The right side's key columns, as {@code hbase-load --key} takes them. */
  public String rightKey() {
    return String.join(",", rightKeys);
  }

  /**
   * Asserts that Tenon gives DuckDB's rows, with {@code rightPath} standing for the right table.
   */
  public void check(TestJobs jobs, String type, String strategy, Path rightPath)
      throws IOException, SQLException {
    Map<String, String> columns = columns(type);
    List<String> filters = new ArrayList<>(List.of("lid > 0", "lid is null or lid < 3"));
    if (columns.containsKey("rid")) {
      filters.addAll(
          List.of(
              "rid <> 1",
              "rid is null",
              "lid < rid",
              "lid >= -1 and rid < 4",
              "right_SAME is not null and k0 is not null"));
    }
    String where = random.nextInt(3) == 0 ? RandomTable.pick(random, filters) : null;
    List<String> chosen = new ArrayList<>(columns.keySet());
    boolean selects = random.nextInt(3) == 0;
    if (selects) {
      Collections.shuffle(chosen, random);
      chosen.subList(1 + random.nextInt(chosen.size()), chosen.size()).clear();
      chosen.addAll(random.nextBoolean() ? List.of("lid + 1 as next_id") : List.of());
    }
    Path out = folder.resolve("out" + runs++);
    List<Object> words =
        List.of(
            "join",
            "--left",
            folder.resolve("left"),
            "--right",
            rightPath,
            "--on",
            keys("%s=%s", ","),
            "--type",
            type,
            "--strategy",
            strategy,
            "--out",
            out,
            where == null ? List.of() : List.of("--where", where),
            selects ? List.of("--select", String.join(", ", chosen)) : List.of(),
            Pressure.spread(random),
            strategy.equals("map") ? List.of() : Pressure.spills(random));
    jobs.run(words);
    TestTable result = TestTable.read(out);
    String query =
        "select "
            + String.join(", ", chosen)
            + " from ("
            + joined(type, columns)
            + ")"
            + (where == null ? "" : " where " + where);
    try (Sql sql = new Sql().load("l", left).load("r", right)) {
      assertThat(Texts.difference(result.lines(), sql.lines(query))).as("%s", words).isEmpty();
    }
    assertThat(result.names())
        .isEqualTo(chosen.stream().map(item -> item.replaceAll(".* as ", "")).toList());
  }

  /** The join's columns as the manual gives them, each with its value in SQL. */
  private Map<String, String> columns(String type) {
    Map<String, String> columns = new LinkedHashMap<>();
    left.names().forEach(name -> columns.put(name, "l." + name));
    if (!type.startsWith("left-")) {
      for (String name : right.names()) {
        if (leftKeys.contains(name)) {
          columns.put(name, "coalesce(l." + name + ", r." + name + ")");
        } else {
          columns.put(name.equals("SAME") ? "right_SAME" : name, "r." + name);
        }
      }
    }
    return columns;
  }

  private String joined(String type, Map<String, String> columns) {
    String on = keys("l.%s = r.%s", " and ");
    String from =
        switch (type) {
          case "left-semi" -> "l where exists (select 1 from r where " + on + ")";
          case "left-anti" -> "l where not exists (select 1 from r where " + on + ")";
          default -> "l " + type + " join r on " + on;
        };
    return columns.entrySet().stream()
        .map(column -> column.getValue() + " as " + column.getKey())
        .collect(Collectors.joining(", ", "select ", " from " + from));
  }

  private String keys(String format, String separator) {
    return IntStream.range(0, leftKeys.size())
        .mapToObj(key -> format.formatted(leftKeys.get(key), rightKeys.get(key)))
        .collect(Collectors.joining(separator));
  }
}
