package io.tenon.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.testing.SharedData;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightsIT {
  @TempDir Path folder;

  /** February 9 had a blizzard, and so many cancelled flights, whose delay is null. */
  @Test
  void realDaysEqualSql() throws Exception {
    Path data = SharedData.path("nycflights13");
    Path landing = Files.createDirectory(folder.resolve("landing"));
    List<LocalDate> days = List.of(LocalDate.of(2013, 1, 1), LocalDate.of(2013, 2, 9));
    try (Sql sql = new Sql()) {
      for (String table : List.of("airlines", "airports", "planes")) {
        Path copy = Files.copy(data.resolve(table + ".csv"), landing.resolve(table + ".csv"));
        sql.execute(
            "create table %s as from read_csv('%s', nullstr = 'NA')".formatted(table, copy));
      }
      for (LocalDate day : days) {
        land(data, day, Files.createDirectories(landing.resolve("flights/" + day)));
      }

      TenonProcess.in(folder)
          .run(
              "run",
              TenonProcess.home().resolve("workflows/flights"),
              "--set",
              "landing=" + landing,
              "--warehouse",
              folder)
          .succeeded();

      for (LocalDate day : days) {
        sql.execute(
            """
            create or replace table westward as
            select origin, dep_delay, dest, name, flight, model, seats
            from read_csv('%s/flights/%s/flights.csv', nullstr = 'NA')
              left join airlines using (carrier) left join planes using (tailnum)
            where dest in (select faa from airports where tzone = 'America/Los_Angeles')
            """
                .formatted(landing, day));
        sql.load("worst", TestTable.read(folder.resolve("flights/worst/dt=" + day)));
        // Which of two equal delays is ranked first is each engine's own choice.
        assertThat(sql.lines("select origin, place, dep_delay from worst"))
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(
                sql.lines(
                    "select origin, row_number() over (partition by origin order by dep_delay desc nulls last) as place, dep_delay from westward qualify place <= 10"));
        assertThat(sql.lines("select * exclude (place) from worst"))
            .isSubsetOf(sql.lines("from westward"));
      }
    }
  }

  private static void land(Path data, LocalDate day, Path home) throws IOException {
    String start = "%s,%s,%s,".formatted(day.getYear(), day.getMonthValue(), day.getDayOfMonth());
    try (BufferedReader year =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(data.resolve("flights.csv.gz"))),
                UTF_8))) {
      Files.write(
          home.resolve("flights.csv"),
          year.lines().filter(line -> line.startsWith("year,") || line.startsWith(start)).toList());
    }
    Files.createFile(home.resolve("_SUCCESS"));
  }
}
