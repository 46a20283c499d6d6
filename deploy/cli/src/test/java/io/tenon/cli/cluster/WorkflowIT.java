package io.tenon.cli.cluster;

import static io.tenon.cli.testing.YarnApplications.LAUNCHER;
import static io.tenon.cli.testing.YarnApplications.MAPREDUCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.Processes;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.cli.testing.YarnApplications;
import io.tenon.jobs.testing.SharedData;
import io.tenon.jobs.testing.TestTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code tenon run --cluster sandbox}. */
@ExtendWith(SharedSandbox.class)
class WorkflowIT {
  @TempDir Path folder;

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void theFourTechniquesRunAsJobsOnYarn(TestSandbox sandbox) throws IOException {
    TestTable.of(
            "subscriber long, city_id int, flow long",
            1L,
            10,
            5L,
            2L,
            10,
            9L,
            3L,
            20,
            7L,
            4L,
            20,
            8L,
            1L,
            10,
            6L,
            2L,
            30,
            99L)
        .write(folder.resolve("usage/2024-06-01"));
    TestTable.of("city_id int, city string", 10, "北京", 20, "Oslo").write(folder.resolve("cities"));
    TestTable.of("subscriber long, plan string", 1L, "gold", 2L, "basic", 4L, "gold")
        .write(folder.resolve("plans"));
    TestTable.of("subscriber long", 1L, 2L, 3L).write(folder.resolve("campaign"));
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "four",
            """
            first-day: 2024-06-01
            properties: {tenon.launcher.max-bytes: 0, mapreduce.job.ubertask.enable: false}
            steps:
              profiles: {job: hbase-load, in: ./plans, key: subscriber, table: profiles}
              located: {job: join, left: "usage/{day}", right: ./cities, on: city_id, strategy: map}
              profiled: {job: join, left: located, right: profiles, on: subscriber, type: left, strategy: hbase}
              targeted: {job: join, left: profiled, right: ./campaign, on: subscriber, strategy: semi}
              ranked: {job: sort, in: targeted, group-by: city, order-by: flow desc, top: 2, rank: place, select: "city, place, flow, plan"}
            """);
    pipeline.write("usage/2024-06-01/_SUCCESS", "");
    YarnApplications applications = new YarnApplications(pipeline);

    TenonProcess.Running running = pipeline.start("run", "--day", "2024-06-01");
    Eventually.holds(
        "a job runs on YARN",
        () ->
            !running.process().isAlive()
                || applications.ofType(MAPREDUCE).stream().anyMatch(job -> job.getRpcPort() > 0));
    assertListenOnLoopbackOnly(sandbox.processes());
    TenonProcess.Result run = running.finish().succeeded();

    assertThat(run.err())
        .containsPattern("located: .* 5 rows out.*strategy map")
        .containsPattern("profiled: .* 5 rows out.*strategy hbase")
        .containsPattern("targeted: .* 4 rows out.*strategy semi");
    assertThat(pipeline.rows("ranked/dt=2024-06-01"))
        .containsExactlyInAnyOrder(
            "{\"city\":\"北京\",\"place\":1,\"flow\":9,\"plan\":\"basic\"}",
            "{\"city\":\"北京\",\"place\":2,\"flow\":6,\"plan\":\"gold\"}",
            "{\"city\":\"Oslo\",\"place\":1,\"flow\":7,\"plan\":null}");
    assertThat(applications.ofType(LAUNCHER)).hasSize(5);
    assertThat(applications.ofType(MAPREDUCE))
        .hasSizeGreaterThanOrEqualTo(5)
        .allMatch(job -> job.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED)
        .allSatisfy(job -> assertThat(applications.containersUsedBy(job)).isGreaterThan(1));
    assertThat(stockStatus(pipeline)).containsPattern("Status +: SUCCEEDED");
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aJobOfOneSplitRunsInItsApplicationMaster(TestSandbox sandbox) throws IOException {
    TestTable.of("id long", 1L, 2L, 3L).write(folder.resolve("ids"));
    TestTable.of("id long, name string", 1L, "a", 3L, "c").write(folder.resolve("names"));
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "master",
            """
            properties: {tenon.launcher.max-bytes: 0}
            steps:
              named: {job: join, left: ./ids, right: ./names, on: id, strategy: semi}
            """);
    YarnApplications applications = new YarnApplications(pipeline);

    pipeline.run("run").succeeded();

    assertThat(pipeline.rows("named"))
        .containsExactlyInAnyOrder("{\"id\":1,\"name\":\"a\"}", "{\"id\":3,\"name\":\"c\"}");
    assertThat(applications.ofType(MAPREDUCE))
        .isNotEmpty()
        .allSatisfy(job -> assertThat(applications.containersUsedBy(job)).isOne());
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aSmallStepStaysInItsLauncherAndItsTextStaysText(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder.resolve("a & b"),
            "text",
            """
            first-day: 2024-06-01
            steps:
              items:
                job: ingest
                in: landing/{day}
                schema: item.avsc
                where: id < 3 and label <> '${x} & <b>'
                select: id, concat(label, ' "${x}" ${user.name} it''s <北京> &amp; 100%') as label
            """);
    pipeline.land("2024-06-01", "1,上海", "2,${x} & <b>", "3,late");
    YarnApplications applications = new YarnApplications(pipeline);

    pipeline.run("run").succeeded();

    sandbox.tenon().run("run", pipeline.folder()).succeeded();
    assertThat(pipeline.rows("items/dt=2024-06-01"))
        .containsExactly(
            "{\"id\":1,\"label\":\"上海 \\\"${x}\\\" ${user.name} it's <北京> &amp; 100%\"}")
        .isEqualTo(pipeline.localRows("items/dt=2024-06-01"));
    assertThat(applications.types()).containsExactly(LAUNCHER);

    String published = pipeline.runId("items/dt=2024-06-01");
    assertThat(pipeline.run("run", "--day", "2024-06-01").succeeded().err())
        .contains("items: up to date, skipped");
    assertThat(pipeline.runId("items/dt=2024-06-01")).isEqualTo(published);
    assertThat(applications.types()).containsExactly(LAUNCHER, LAUNCHER);
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void aRealDayOfFlightsGivesTheSameRowsAsLocally(TestSandbox sandbox) throws IOException {
    Path data = SharedData.path("nycflights13");
    Path landing = folder.resolve("landing");
    SandboxPipeline pipeline = new SandboxPipeline(sandbox, folder, "flights");
    try (BufferedReader all =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(data.resolve("flights.csv.gz"))),
                UTF_8))) {
      String day =
          all.lines()
              .filter(line -> line.startsWith("year,") || line.startsWith("2013,1,1,"))
              .collect(Collectors.joining("\n"));
      pipeline.write("landing/flights/2013-01-01/flights.csv", day);
    }
    pipeline.write("landing/flights/2013-01-01/_SUCCESS", "");
    for (String table : List.of("airlines.csv", "airports.csv", "planes.csv")) {
      Files.copy(data.resolve(table), landing.resolve(table));
    }
    Path flights = TenonProcess.home().resolve("workflows/flights");

    sandbox
        .tenon()
        .run(
            "run",
            flights,
            "--set",
            "landing=" + landing,
            "--warehouse",
            folder.resolve("warehouse"))
        .succeeded();
    sandbox
        .run(
            "run", flights, "--set", "landing=" + landing, "--warehouse", SandboxPipeline.WAREHOUSE)
        .succeeded();

    assertThat(pipeline.rows("equipped/dt=2013-01-01"))
        .hasSize(842)
        .containsExactlyInAnyOrderElementsOf(pipeline.localRows("equipped/dt=2013-01-01"));
    assertThat(pipeline.rows("worst/dt=2013-01-01"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(pipeline.localRows("worst/dt=2013-01-01"));
    assertThat(stockStatus(pipeline)).containsPattern("Status +: SUCCEEDED");
  }

  private static String stockStatus(SandboxPipeline pipeline) throws IOException {
    assertThat(pipeline.workflows()).hasSize(1);
    return pipeline
        .sandbox()
        .tenon()
        .run("sandbox", "oozie", "job", "-info", pipeline.workflows().get(0).getId())
        .succeeded()
        .out();
  }

  private static void assertListenOnLoopbackOnly(List<ProcessHandle> processes) throws IOException {
    if (Files.exists(Path.of("/proc/net/tcp"))) {
      List<String> addresses = new ArrayList<>();
      for (ProcessHandle process : processes) {
        addresses.addAll(Processes.listeningAddresses(process));
      }
      assertThat(addresses).isNotEmpty().isSubsetOf(Processes.LOOPBACK);
    }
  }
}
