package io.tenon.compiler.oozie;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.compiler.TestPipelines;
import io.tenon.compiler.model.Pipeline;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CoordinatorTest {
  private static final String WAREHOUSE = "file:///tenon/warehouse/p/";
  private static final LocalDate FIRST = LocalDate.of(2024, 1, 1);

  @TempDir static Path home;
  @TempDir Path folder;

  @BeforeAll
  static void startOozie() throws Exception {
    RealOozie.start(home);
  }

  @AfterAll
  static void stopOozie() {
    RealOozie.stop();
  }

  @ParameterizedTest
  @CsvSource({
    "Asia/Shanghai, 00:00", "Asia/Shanghai, 02:30", "America/New_York, 00:00",
        "America/New_York, 02:30",
    "Asia/Kolkata, 00:00", "Asia/Kolkata, 02:30", "America/New_York, 19:30",
        "America/Santiago, 00:00",
    "Pacific/Kiritimati, 00:00", "Pacific/Pago_Pago, 23:59"
  })
  void buildsEachDayOfAYearOnceFromItsOwnInput(String zone, String runAt) throws Exception {
    Application application = application("timezone: " + zone + "\nrun-at: '" + runAt + "'\n");
    LocalDate last = LocalDate.of(2024, 12, 31);

    List<RealOozie.Run> runs =
        dryRun(
            application,
            "backfill",
            application.backfillProperties(Period.ofDay(FIRST), Period.ofDay(last)));

    assertThat(runs)
        .extracting(RealOozie.Run::day)
        .isEqualTo(FIRST.datesUntil(last.plusDays(1)).toList());
    for (RealOozie.Run run : runs) {
      LocalDate day = run.day();
      List<String> awaited = new ArrayList<>(List.of("file:///in/" + day + "/_SUCCESS"));
      if (!day.minusDays(7).isBefore(FIRST)) {
        awaited.add(WAREHOUSE + "rows/dt=" + day.minusDays(7) + "/_SUCCESS");
        awaited.add(WAREHOUSE + ".tenon/settled/rows/" + day.minusDays(7));
      }
      assertThat(run.awaited()).isEqualTo(awaited);
      // On the day that clocks skip the time, the run is an hour beside it.
      LocalDateTime wanted = day.plusDays(1).atTime(LocalTime.parse(runAt));
      boolean skipped = ZoneId.of(zone).getRules().getValidOffsets(wanted).isEmpty();
      assertThat(Duration.between(wanted.atZone(ZoneId.of(zone)).toInstant(), run.due()).abs())
          .isLessThanOrEqualTo(Duration.ofHours(skipped ? 1 : 0));
      assertThat(application.pipeline().schedule().periodOf(run.due()))
          .isEqualTo(Period.ofDay(day));
    }
  }

  @ParameterizedTest
  @CsvSource({"2024-03-09, 02:30", "2024-11-02, 01:30", "2024-07-01, 00:00"})
  void dailyRunsBuildEachDayOnceWhicheverDayTheyStartOn(LocalDate start, String runAt)
      throws Exception {
    Application application = application("timezone: America/New_York\nrun-at: '" + runAt + "'\n");

    List<RealOozie.Run> runs =
        dryRun(application, "daily", application.scheduledProperties(Period.ofDay(start)));

    assertThat(runs)
        .hasSizeGreaterThan(366)
        .extracting(RealOozie.Run::day)
        .isEqualTo(start.datesUntil(start.plusDays(runs.size())).toList());
    assertThat(runs)
        .allSatisfy(run -> assertThat(run.awaited().get(0)).contains(run.day().toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"daily", "backfill"})
  void writtenPropertiesAreEnoughToSubmit(String kind) throws Exception {
    Application application = application("deadline: '06:00'\nmail-to: oncall@example.com\n");
    Properties file = new Properties();
    file.load(new StringReader(application.files().get(kind + "/job.properties")));
    Map<String, String> properties =
        file.stringPropertyNames().stream()
            .collect(Collectors.toMap(name -> name, file::getProperty));

    assertThat(dryRun(application, kind, properties).get(0).day()).isEqualTo(FIRST);
    String xml = application.files().get(kind + "/coordinator.xml");
    assertThat(xml).doesNotContain("<output-events");
    assertThat(xml.contains("<sla:should-end>${360 * MINUTES}")).isEqualTo(kind.equals("daily"));
  }

  @Test
  void backfillThroughAHistoryWaitsForTheDayBeforeExceptOnItsOwnFirst() throws Exception {
    Application application =
        compile(
            "",
            "rows: {job: ingest, in: '/in/{day:yyyy/MM/dd}/*.csv', schema: row.avsc, ready: _DONE}",
            "kept: {job: history, in: rows, key: id}");

    List<RealOozie.Run> runs =
        dryRun(
            application,
            "backfill",
            application.backfillProperties(
                Period.ofDay(FIRST.plusDays(4)), Period.ofDay(FIRST.plusDays(5))));

    assertThat(runs)
        .extracting(RealOozie.Run::awaited)
        .containsExactly(
            List.of("file:///in/2024/01/05/_DONE"),
            List.of("file:///in/2024/01/06/_DONE", WAREHOUSE + ".tenon/settled/rows/2024-01-05"));
  }

  @Test
  void fileNamedAfterItsDayIsItsOwnFlag() throws Exception {
    Application application =
        compile("", "rows: {job: ingest, in: '/in/rows_{day:yyyyMMdd}.csv', schema: row.avsc}");

    assertThat(
            dryRun(
                    application,
                    "backfill",
                    application.backfillProperties(Period.ofDay(FIRST), Period.ofDay(FIRST)))
                .get(0)
                .awaited())
        .containsExactly("file:///in/rows_20240101.csv");
  }

  @Test
  void warnsOfAFlagThatOozieCannotWaitFor() throws IOException {
    assertThat(
            compile("", "rows: {job: ingest, in: '/in/{day:dd-MMM-yy}', schema: row.avsc}")
                .warnings())
        .singleElement()
        .asString()
        .contains("cannot wait for /in/{day:dd-MMM-yy}/_SUCCESS");
  }

  @ParameterizedTest
  @CsvSource({
    "day, America/New_York, 02:30, 210", "day, Asia/Shanghai, 00:00, 1440", "day, UTC, 23:00, 5000",
    "hour, Asia/Kolkata, 00:20, 1440", "week, Europe/Berlin, 01:00, 1440",
        "month, UTC, 02:00, 86400"
  })
  void theAlarmLooksAtEachPeriodOnceItsDelayHasPassed(
      String every, String zone, String runAt, int minutes) throws Exception {
    Application application =
        compile(
            "every: %s\ntimezone: %s\nrun-at: '%s'\nmail-to: oncall@example.com\n"
                .formatted(every, zone, runAt),
            "rows: {job: ingest, in: '/in/{" + every + "}', schema: row.avsc}");
    Alarm alarm = application.alarm().orElseThrow();
    Period first = application.pipeline().schedule().first().plus(2);
    Duration delay = Duration.ofMinutes(minutes);
    Map<String, String> properties = application.commonProperties();
    properties.putAll(alarm.coordinatorProperties(first, delay));

    List<RealOozie.Run> runs = dryRun(application, "alarm", properties);

    assertThat(runs).hasSizeGreaterThan(10);
    for (int i = 0; i < runs.size(); i++) {
      assertThat(runs.get(i).period()).isEqualTo(first.plus(i).toString());
      assertThat(runs.get(i).due()).isEqualTo(alarm.time(first.plus(i), delay));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "day, America/New_York, 00:00",
    "day, Asia/Shanghai, 02:00",
    "hour, Asia/Kolkata, 00:20",
    "week, Asia/Shanghai, 02:00",
    "week, America/New_York, 23:00",
    "month, Pacific/Auckland, 00:00",
    "month, America/New_York, 23:00"
  })
  void theCronLineForHueBuildsEachPeriodOnce(String every, String zone, String runAt)
      throws Exception {
    Application application =
        compile(
            "every: %s\ntimezone: %s\nrun-at: '%s'\n".formatted(every, zone, runAt),
            "rows: {job: ingest, in: '/in/{" + every + "}', schema: row.avsc}");
    Coordinator scheduled = application.coordinators().get(0);
    String xml =
        application
            .files()
            .get(scheduled.kind() + "/coordinator.xml")
            .replaceFirst("frequency=\"[^\"]*\"", "frequency=\"" + scheduled.clock().cron() + "\"")
            .replace(scheduled.clock().period(), scheduled.clock().periodUnderCron());
    Period first = application.pipeline().schedule().first();
    Map<String, String> properties = application.scheduledProperties(first);
    properties.put("nameNode", "file://");

    List<RealOozie.Run> runs = RealOozie.dryRun(folder, xml, properties);

    assertThat(runs).hasSizeGreaterThan(10);
    for (int i = 0; i < runs.size(); i++) {
      assertThat(runs.get(i).period()).isEqualTo(first.plus(i).toString());
      assertThat(runs.get(i).awaited())
          .containsExactly("file:///in/" + first.plus(i) + "/_SUCCESS");
    }
  }

  private Application application(String schedule) throws IOException {
    return compile(
        schedule,
        "rows: {job: ingest, in: '/in/{day}', schema: row.avsc}",
        "back: {job: join, left: rows, right: rows@-7, on: id}");
  }

  private Application compile(String schedule, String... steps) throws IOException {
    Pipeline pipeline =
        TestPipelines.read(
            folder,
            "name: p\nfirst-day: 2024-01-01\n"
                + schedule
                + "steps:\n  "
                + String.join("\n  ", steps));
    return Application.compile(pipeline, Site.unknown(pipeline));
  }

  private List<RealOozie.Run> dryRun(
      Application application, String kind, Map<String, String> properties) throws Exception {
    properties.put("nameNode", "file://");
    return RealOozie.dryRun(folder, application.files().get(kind + "/coordinator.xml"), properties);
  }
}
