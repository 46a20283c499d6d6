package io.tenon.jobs.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.Pressure;
import io.tenon.jobs.testing.RandomTable;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The keys of one side of a join filter the other side's tables, and never change a result. */
class RuntimeFiltersTest {
  private static final List<String> TABLES = List.of("a", "b", "c");

  @TempDir Path folder;

  private Random random = new Random(0);

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("tenon.test.seeds", 40));
  }

  @Test
  void aConditionOnTheLastTableReachesTheScansOfTheOthers() throws IOException {
    List<String> words =
        words(
            "select count(*) from a join b on a.k = b.j join c on a.k = c.id where c.v = 0",
            List.of(table(300, 1), table(200, 1), table(20, 1)));

    assertThat(new TestJobs().explain(words))
        .contains("keep the rows whose k a later join may match");
  }

  @Test
  void aLargeRandomSampleIsDrawnOnce() throws IOException {
    TestJobs jobs = new TestJobs();
    Path table = folder.resolve("large");
    Path out = folder.resolve("out");
    jobs.run(
        "sql",
        "--query",
        "select id, xxhash64(id) as x, xxhash64(id, 1) as y from range(1000000)",
        "--out",
        table);
    String query =
        "select count(*) from (select id from t where x <> 0 group by id) l join (select id from t where rand() < 0.6) r on l.id = r.id";

    jobs.run("sql", "--query", query, "--table=t=" + table, "--out", out);

    // Two samples would have 360,000 rows in common. The bounds are twenty standard deviations.
    assertThat(Long.parseLong(jobs.lines(out).get(0))).isBetween(590_000L, 610_000L);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyTreeOfJoinsGivesTheRowsOfAnotherEngine(long seed) throws IOException, SQLException {
    random = new Random(new SplittableRandom(seed).nextLong());
    // Keys side by side, far apart, and so far apart that all have one bit of a filter.
    long gap = RandomTable.pick(random, List.of(1L, 1L, 1_000_003L, 1L << 40));
    List<TestTable> tables =
        TABLES.stream().map(name -> table(10 + random.nextInt(60), gap)).toList();
    String query = join(2);
    List<String> words = words(query, tables);
    words.addAll(Pressure.spread(random));
    words.addAll(Pressure.spills(random));

    new TestJobs().run(words);

    try (Sql sql = new Sql()) {
      for (int i = 0; i < tables.size(); i++) {
        sql.load(TABLES.get(i), tables.get(i));
      }
      assertThat(Texts.difference(TestTable.read(folder.resolve("out")).lines(), sql.lines(query)))
          .as(query)
          .isEmpty();
    }
  }

  /** Rows with the columns k, j and v. */
  private String rows(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 0 ->
          "select k, j, v from " + pick(TABLES) + pick(List.of("", " where v = 1", " where v < 2"));
      case 1 -> "select k, max(j) as j, count(*) as v from (" + rows(depth - 1) + ") t group by k";
      case 2 -> "(" + rows(depth - 1) + ") union all (" + rows(depth - 1) + ")";
      default -> join(depth - 1);
    };
  }

  private String join(int depth) {
    String type = pick(List.of("inner", "inner", "inner", "left", "right", "full", "semi", "anti"));
    String on = pick(List.of("l.k = r.k", "l.j = r.k", "l.k = r.j", "l.k = r.k and l.j = r.j"));
    String left = "(" + rows(depth) + ") l";
    String right = "(" + rows(depth) + ") r";
    return type.matches("semi|anti")
        ? "select l.* from %s %s join %s on %s".formatted(left, type, right, on)
        : "select %s.k, %s.j, l.v from %s %s join %s on %s"
            .formatted(pick(List.of("l", "r")), pick(List.of("l", "r")), left, type, right, on);
  }

  private String pick(List<String> choices) {
    return RandomTable.pick(random, choices);
  }

  private TestTable table(int rows, long gap) {
    List<Object> values = new ArrayList<>();
    for (int id = 0; id < rows; id++) {
      values.add(id);
      for (int key = 0; key < 2; key++) {
        values.add(random.nextInt(8) == 0 ? null : (random.nextInt(24) - 8) * gap);
      }
      values.add(random.nextInt(4));
    }
    return TestTable.of("id int, k long?, j long?, v int", values.toArray());
  }

  private List<String> words(String query, List<TestTable> tables) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of("sql", "--query", query, "--out", folder.resolve("out").toString()));
    for (int i = 0; i < tables.size(); i++) {
      if (query.matches(".*\\b" + TABLES.get(i) + "\\b.*")) {
        words.add(
            "--table="
                + TABLES.get(i)
                + "="
                + tables.get(i).write(folder.resolve(TABLES.get(i)), 2));
      }
    }
    return words;
  }
}
