package io.tenon.jobs.aggregate;

import static io.tenon.jobs.testing.RandomTable.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.expr.RandomSql;
import io.tenon.jobs.testing.Pressure;
import io.tenon.jobs.testing.RandomTable;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregatePropertyTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("tenon.seeds", 18));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheRowsOfDuckDb(int seed) throws Exception {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    RandomSql expressions = new RandomSql(random);
    TestTable table =
        expressions
            .table()
            .comparable("g", RandomTable.FAMILIES.get(seed % RandomTable.FAMILIES.size()))
            .comparable("v")
            .nested("nested")
            .rows(pick(random, List.of(0, 40, 300, 300, 300)));
    String group = pick(random, List.of("", "g", "g", "g, s", "d, g, b"));
    List<String> items = new ArrayList<>(group.isEmpty() ? List.of() : List.of(group));
    for (String aggregate : aggregates(expressions, random)) {
      items.add(aggregate + " as c" + items.size());
    }
    String select = String.join(", ", items);
    String where = expressions.expression("B", 2) + " or k > 0";
    Path out = folder.resolve("out");
    List<Object> words =
        List.of(
            "aggregate",
            "--in",
            table.write(folder.resolve("in"), 1 + random.nextInt(3)),
            "--out",
            out,
            "--select",
            select,
            "--where",
            where,
            group.isEmpty() ? List.of() : List.of("--group-by", group),
            Pressure.spread(random),
            Pressure.spills(random));

    new TestJobs().run(words);

    String query =
        "select "
            + select
            + " from input where "
            + where
            + (group.isEmpty() ? "" : " group by " + group);
    try (Sql sql = RandomSql.oracle(table)) {
      assertThat(TestTable.read(out).lines().stream().sorted().toList())
          .as("%s%n%s", words, table.schema())
          .isEqualTo(sql.lines(query).stream().sorted().toList());
    }
  }

  /** Doubles are summed as they are stored, in quarters, which DuckDB adds without rounding. */
  private static List<String> aggregates(RandomSql expressions, Random random) {
    List<String> calls =
        new ArrayList<>(
            List.of(
                "count(*)",
                "count(v)",
                "count(distinct v)",
                "min(v)",
                "max(v)",
                "sum(d)",
                "avg(f)",
                "avg(i)",
                "sum(distinct m)",
                "avg(distinct l)",
                "count(" + expressions.expression("BWMFTDS", 2) + ")",
                "count(distinct " + expressions.expression("BWMFTDS", 2) + ")",
                "sum(" + expressions.expression("WM", 2) + ")",
                "min(" + expressions.expression("BWMFTDS", 2) + ")",
                "max(" + expressions.expression("BWMFTDS", 2) + ")"));
    calls.replaceAll(
        call ->
            random.nextInt(4) > 0
                ? call
                : call + " filter (where " + expressions.expression("B", 1) + ")");
    calls.add("max(l) - min(l) + 2 * count(*)");
    Collections.shuffle(calls, random);
    return calls;
  }
}
