package io.tenon.jobs.select;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.expr.RandomSql;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.testing.Pressure;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SelectPropertyTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("tenon.seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheRowsOfDuckDb(int seed) throws Exception {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    RandomSql expressions = new RandomSql(random);
    TestTable table = expressions.table().rows(120);
    List<String> items =
        Stream.generate(() -> expressions.expression("BBBWMFTDS", 3)).limit(30).toList();
    String select =
        IntStream.range(0, items.size())
            .mapToObj(i -> items.get(i) + " as c" + i)
            .collect(Collectors.joining(", "));
    String where = expressions.expression("B", 3) + " or k > 1";
    Path in = table.write(folder.resolve("in"), 1 + random.nextInt(3));
    Path out = folder.resolve("out");

    Manifest manifest =
        new TestJobs()
            .run(
                "select",
                "--in",
                in,
                "--out",
                out,
                "--where",
                where,
                "--select",
                select,
                Pressure.spread(random));

    TestTable result = TestTable.read(out);
    try (Sql sql = RandomSql.oracle(table)) {
      // Column by column first, so that a failure names its expression.
      for (int i = 0; i < items.size(); i++) {
        int column = i;
        assertThat(result.rows().stream().map(row -> Texts.of(row.get(column))).sorted().toList())
            .as("%s where %s", items.get(i), where)
            .isEqualTo(sorted(sql.lines("select " + items.get(i) + " from input where " + where)));
      }
      assertThat(sorted(result.lines()))
          .isEqualTo(sorted(sql.lines("select " + select + " from input where " + where)));
    }
    assertThat(manifest.rows().filtered()).isEqualTo(120 - result.rows().size());
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }
}
