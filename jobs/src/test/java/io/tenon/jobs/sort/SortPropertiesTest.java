package io.tenon.jobs.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.testing.Pressure;
import io.tenon.jobs.testing.RandomTable;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded sorts against DuckDB's window functions. */
class SortPropertiesTest {
  static IntStream seeds() {
    return IntStream.range(0, 5 * Integer.getInteger("tenon.test.seeds", 9));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheRowsAndOrderOfSql(int seed, @TempDir Path folder) throws Exception {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    TestTable table =
        new RandomTable(random)
            .comparable("a")
            .comparable("b")
            .comparable("c")
            .comparable("d")
            .column("n", Columns.type("int?"))
            .shuffleColumns()
            .rows(RandomTable.pick(random, List.of(0, 7, 200, 900)));
    String group = RandomTable.pick(random, List.of("", "a", "a", "a, b"));
    String order =
        RandomTable.pick(
            random, List.of("c", "c desc", "c nulls first, d desc", "d desc nulls first, c"));
    int top = RandomTable.pick(random, List.of(1, 3, 1000, 1000));
    String where = RandomTable.pick(random, List.of("true", "true", "n > 0 or n is null"));
    String select =
        RandomTable.pick(
            random, List.of("a, b, c, d, n, place", "a, b, place", "a, b, n * 2 as twice"));
    boolean total = random.nextBoolean();
    Path out = folder.resolve("out");
    List<Object> words =
        List.of(
            "sort",
            "--in",
            table.write(folder.resolve("in"), 1 + random.nextInt(3)),
            "--out",
            out,
            group.isEmpty() ? List.of() : List.of("--group-by", group),
            "--order-by",
            order,
            top == 1000 ? List.of() : List.of("--top", top),
            "--rank",
            "place",
            "--where",
            where,
            "--select",
            select,
            total ? List.of("--total-order") : List.of(),
            Pressure.spread(random),
            Pressure.spills(random));
    new TestJobs().run(words);

    String partition = group.isEmpty() ? "1" : exactly(table, group);
    String query =
        "select %s from (select *, row_number() over (partition by %s order by %s, %s) as place from t where %s) where place <= %d order by %s place"
            .formatted(
                select,
                partition,
                exactly(table, order),
                exactly(table, String.join(", ", table.names())),
                where,
                top,
                group.isEmpty() ? "" : exactly(table, group) + ",");
    List<String> expected;
    try (Sql sql = new Sql().load("t", table)) {
      expected = sql.lines(query);
    }
    List<String> lines = TestTable.read(out).lines();
    assertThat(Texts.difference(lines, expected)).as("%s%n%s", words, table.schema()).isEmpty();
    if (total || group.isEmpty()) {
      assertThat(lines).as("%s", words).isEqualTo(expected);
      return;
    }
    // Groups come in any order, but each is whole, in one file, with its rows in order.
    Function<String, String> groupOf =
        line ->
            String.join("|", List.of(line.split("\\|", -1)).subList(0, group.split(",").length));
    List<List<String>> groups = new ArrayList<>();
    for (TestTable part : TestTable.readParts(out)) {
      groups.addAll(runs(part.lines(), groupOf));
    }
    assertThat(groups).as("%s", words).containsExactlyInAnyOrderElementsOf(runs(expected, groupOf));
  }

  /**
   * DuckDB's sort overlooks a zero byte at the end of a value, so it is given such values in hex.
   */
  private static String exactly(TestTable table, String order) {
    return Pattern.compile("\\b[a-d]\\b")
        .matcher(order)
        .replaceAll(
            name -> {
              Kind kind = ValueType.of(table.schema().getField(name.group()).schema()).kind();
              return kind == Kind.TEXT || kind == Kind.BYTES ? "hex($0)" : "$0";
            });
  }

  private static List<List<String>> runs(List<String> lines, Function<String, String> groupOf) {
    List<List<String>> runs = new ArrayList<>();
    for (int start = 0, end = 1; start < lines.size(); end++) {
      if (end == lines.size()
          || !groupOf.apply(lines.get(end)).equals(groupOf.apply(lines.get(start)))) {
        runs.add(lines.subList(start, end));
        start = end;
      }
    }
    return runs;
  }
}
