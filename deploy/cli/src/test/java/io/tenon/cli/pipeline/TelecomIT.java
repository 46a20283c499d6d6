package io.tenon.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TenonProcess.Result;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The README's example as it is shipped, against DuckDB's reading of the same text files. */
class TelecomIT {
  private static final Path EXAMPLE = TenonProcess.home().resolve("workflows/telecom");
  private static final List<LocalDate> DAYS =
      LocalDate.of(2024, 6, 1).datesUntil(LocalDate.of(2024, 6, 9)).toList();

  @TempDir static Path folder;
  private static Result first;
  private static Sql sql;

  @BeforeAll
  static void runAndLoad() throws SQLException {
    first = run().succeeded();
    sql = new Sql();
    Path landing = EXAMPLE.resolve("landing");
    for (String table : List.of("cities", "subscribers", "campaign")) {
      sql.execute(
          "create table %s as from read_csv('%s/%s.txt', delim = '|')"
              .formatted(table, landing, table));
    }
    for (String table : List.of("usage", "plans")) {
      sql.execute(
          "create table %s as select *, regexp_extract(filename, '([0-9-]{10})/[^/]+$', 1)::date as day from read_csv('%s/%s/*/*.txt', delim = '|', filename = true)"
              .formatted(table, landing, table));
    }
  }

  @AfterAll
  static void close() throws SQLException {
    sql.close();
  }

  @Test
  void usesEachTechniqueAndEndsWithTheLastStep() {
    assertThat(first.err())
        .contains(
            "strategy map",
            "strategy hbase",
            "strategy semi",
            "strategy secondary-sort",
            "Starting the embedded HBase");
    assertThat(first.out())
        .contains(folder.resolve("telecom").toString(), "ranked for 2024-06-08", "上海");
  }

  @Test
  void secondRunSkipsEveryStepAndStartsNoServer() {
    Result again = run().succeeded();

    assertThat(again.err().lines())
        .allMatch(line -> line.contains("skipped") || line.contains(": waiting"))
        .anyMatch(line -> line.contains("(8 days): done"));
    assertThat(again.out()).isEqualTo(first.out());
  }

  @Test
  void ranksSessionsWithThePlanOfTheirDay() throws Exception {
    for (LocalDate day : DAYS) {
      List<String> expected =
          sql.lines(
              """
              select city, row_number() over (partition by city order by flow desc) as place,
                subscriber, flow, network, segment, plan, fee::decimal(6, 2)
              from usage join cities using (city_id)
                left join subscribers using (subscriber) left join plans using (subscriber, day)
              where day = '%s' and subscriber in (select subscriber from campaign)
              qualify place <= 3
              """
                  .formatted(day));
      assertThat(rows("ranked", day)).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 7", "7, 1"})
  void retentionEqualsSql(int gap, int cohorts) throws Exception {
    List<String> found = new ArrayList<>();
    for (LocalDate day : DAYS) {
      found.addAll(rows("retention_" + gap, day));
    }

    assertThat(found)
        .hasSize(cohorts)
        .isEqualTo(
            sql.lines(
                """
                select day, count(*), count(*) filter (back), round(count(*) filter (back) / count(*), 3)
                from (
                  select distinct day, subscriber,
                    exists (from usage later where later.subscriber = u.subscriber and later.day = u.day + %1$s) as back
                  from usage u where day + %1$s <= date '2024-06-08')
                group by day order by day
                """
                    .formatted(gap)));
  }

  private static Result run() {
    return TenonProcess.in(folder).run("run", EXAMPLE, "--warehouse", folder);
  }

  private static List<String> rows(String step, LocalDate day) throws IOException {
    return TestTable.read(folder.resolve("telecom/" + step + "/dt=" + day)).lines();
  }
}
