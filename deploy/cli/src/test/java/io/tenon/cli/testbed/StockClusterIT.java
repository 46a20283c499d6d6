package io.tenon.cli.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.testing.Columns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a stock scheduler, a stock Oozie and a vendor's site file do otherwise than the sandbox. */
@Tag("slow")
class StockClusterIT {
  private static final String DAY = "2024-06-01";
  private static final String ITEMS = "items: {job: ingest, in: /data/" + DAY + "/items.csv}";
  private static final String DATED =
      "first-day: " + DAY + "\nsteps:\n  items: {job: ingest, in: '%s/{day}', schema: item.avsc}\n";

  private static Testbed testbed;
  private static Path cluster;

  @BeforeAll
  static void start() throws Exception {
    testbed = Testbed.start("stock", Distribution.current(), Size.SMALL);
    cluster = testbed.clusterFile("cluster", "warehouse: /warehouse\n");
    Path data = testbed.folder().resolve("data");
    for (String day : List.of(DAY, "2024-06-03")) {
      Path landed = Files.createDirectories(data.resolve(day));
      Files.writeString(landed.resolve("items.csv"), "id,label\n1,a\n2,b\n");
      Files.createFile(landed.resolve("_SUCCESS"));
    }
    Files.writeString(
        testbed.folder().resolve("item.avsc"), Columns.schema("id long, label string?").toString());
    testbed.tool("fs.FsShell", "-put", data, "/");
  }

  @AfterAll
  static void stop() throws IOException {
    if (testbed != null) {
      testbed.close();
    }
  }

  @Test
  void launchersThatFillTheMastersShareRunTheirStagesThemselves() throws IOException {
    String step = ": {job: ingest, in: '/data/%s/items.csv', schema: item.avsc}\n".formatted(DAY);
    Path pipeline =
        pipeline(
            "forked",
            "properties: {tenon.launcher.max-bytes: 0}\nsteps:\n  a" + step + "  b" + step);

    TenonProcess.Running run = testbed.edge().start("run", pipeline, "--cluster", cluster);
    try {
      Eventually.holds("it ends", () -> !run.process().isAlive());
    } finally {
      testbed.edge().run("kill", pipeline, "--cluster", cluster);
    }

    run.finish().succeeded();
    assertThat(rows("/warehouse/forked/a")).isEqualTo(rows("/warehouse/forked/b")).hasSize(3);
    assertThat(testbed.applications())
        .as("a job that was never admitted")
        .anyMatch(
            job ->
                job.get("applicationType").asText().equals("MAPREDUCE")
                    && job.get("state").asText().equals("KILLED"));
  }

  @Test
  void theMappersSettingsReachMappersAndNotLaunchers() throws IOException {
    Path file =
        testbed.clusterFile(
            "mappers",
            """
            warehouse: /warehouse
            properties:
              mapreduce.map.env: A=1,B=2
              mapreduce.map.memory.mb: 6144
              mapreduce.map.java.opts: -Xmx5g -Xlog:gc:file=/mnt/mapper-$A$B.log
              tenon.launcher.max-bytes: 0
            """);

    testbed
        .edge()
        .run("run", pipeline("mappers", "steps:\n  " + ITEMS), "--cluster", file)
        .succeeded();

    assertThat(testbed.workers)
        .anyMatch(worker -> Files.exists(testbed.network.disk(worker).resolve("mapper-12.log")));
  }

  @Test
  void aSortInTheLauncherOutlastsTheVendorsSortBuffer() throws IOException {
    Path pipeline =
        pipeline(
            "vendor",
            "steps:\n  " + ITEMS + "\n  sorted: {job: sort, in: items, order-by: id desc}");

    testbed.edge().run("run", pipeline, "--cluster", cluster).succeeded();

    assertThat(rows("/warehouse/vendor/sorted")).containsExactly("id,label", "2,b", "1,a");
  }

  @Test
  void aFullTemporaryFolderFailsNoStep() throws IOException {
    Path pipeline =
        pipeline(
            "full", "steps:\n  " + ITEMS + "\n  copy: {job: select, in: items, codec: zstandard}");
    testbed.workers.forEach(
        worker -> testbed.network.shell(worker, "! cat /dev/zero > /tmp/filler"));
    try {
      testbed.edge().run("run", pipeline, "--cluster", cluster).succeeded();
    } finally {
      testbed.workers.forEach(worker -> testbed.network.shell(worker, "rm /tmp/filler"));
    }

    assertThat(rows("/warehouse/full/copy")).hasSize(3);
  }

  @Test
  void aBackfillOutlastsSafeMode() throws IOException {
    Path pipeline = pipeline("safe", DATED.formatted("/data") + "  copy: {job: select, in: items}");
    TenonProcess.Running backfill =
        testbed.edge().start("backfill", pipeline, "--day", DAY, "--cluster", cluster);
    Eventually.holds("it starts", () -> workflow("safe").has("id"));
    testbed.tool("hdfs.tools.DFSAdmin", "-safemode", "enter");
    try {
      Eventually.holds(
          "Oozie tries a fourth time",
          () ->
              !backfill.process().isAlive()
                  || workflow("safe").findValuesAsText("retries").contains("4"));
    } finally {
      testbed.tool("hdfs.tools.DFSAdmin", "-safemode", "leave");
    }

    backfill.finish().succeeded();
    assertThat(rows("/warehouse/safe/copy")).hasSize(3);
  }

  @Test
  void aSuspendedDayOfABackfillIsMailedAndOneRerunMendsIt() throws IOException {
    Path pipeline = pipeline("held", "mail-to: ops@example.org\n" + DATED.formatted("/data"));
    TenonProcess.Running backfill =
        testbed.edge().start("backfill", pipeline, "--day", DAY, "--cluster", cluster);
    Eventually.holds("it starts", () -> workflow("held").path("status").asText().equals("RUNNING"));
    String id = workflow("held").get("id").asText();

    testbed.network.shell(
        Testbed.EDGE,
        "curl -sf --noproxy '*' -X PUT '%s/v2/job/%s?action=suspend&user.name=root'"
            .formatted(Testbed.OOZIE, id));

    assertThat(backfill.finish().exited(1).err()).contains("oozie job -resume " + id);
    Eventually.holds(
        "it is mailed", () -> isMailed("held is not built for " + DAY, "suspended its backfill"));
    testbed.edge().run("rerun", pipeline, "--day", DAY, "--cluster", cluster).succeeded();
    assertThat(rows("/warehouse/held/items")).hasSize(3);
    Eventually.holds(
        "its coordinator ends",
        () -> coordinator("held-backfill").path("status").asText().equals("SUCCEEDED"));
  }

  @Test
  void aMissedDeadlineIsMailedWithoutAnSlaServiceAndAMetOneIsNot() throws IOException {
    LocalDate yesterday = LocalDate.now(ZoneOffset.UTC).minusDays(1);
    String head = "first-day: " + yesterday + "\ndeadline: '00:01'\n";
    String steps = "steps:\n  items: {job: ingest, in: '/late/{day}', schema: item.avsc}\n";
    String mail = "mail-to: ops@example.org\n";
    Path late = pipeline("late", head + mail + steps);
    Path early =
        pipeline(
            "early",
            head
                + mail
                + "steps:\n  "
                + ITEMS.replace("}", ", schema: item.avsc, where: \"date '{day}' is not null\"}"));
    testbed.edge().run("run", early, "--cluster", cluster).succeeded();

    for (Path pipeline : List.of(early, late)) {
      testbed
          .edge()
          .run("schedule", pipeline, "--from", yesterday, "--cluster", cluster)
          .succeeded();
    }
    Eventually.holds(
        "the deadline is mailed",
        () -> isMailed("late is not built for " + yesterday, "1 min ago"));
    Eventually.holds(
        "the other alarm has looked",
        () ->
            testbed
                .ask(
                    Testbed.OOZIE
                        + "/v2/job/"
                        + coordinator("early-alarm").path("coordJobId").asText()
                        + "?len=1")
                .at("/actions/0/status")
                .asText()
                .equals("SUCCEEDED"));

    assertThat(isMailed("early is not built", "")).isFalse();
    for (Path pipeline : List.of(early, late)) {
      assertThat(testbed.edge().run("kill", pipeline, "--cluster", cluster).succeeded().out())
          .contains("-daily", "-alarm");
    }
    assertThat(
            testbed
                .edge()
                .run("schedule", pipeline("unheard", head + steps), "--cluster", cluster)
                .exited(1)
                .err())
        .contains("no SLA service", "mail-to");
  }

  @Test
  void flagsThatOozieCannotSeeRefuseAScheduleAndHoldUpNoBackfill() throws IOException {
    Path file =
        testbed.clusterFile(
            "view",
            "warehouse: /warehouse\nproperties: {fs.viewfs.mounttable.all.link./in: 'hdfs://main/data'}\n");
    Path pipeline = pipeline("viewed", DATED.formatted("viewfs://all/in"));

    assertThat(testbed.edge().run("schedule", pipeline, "--cluster", file).exited(1).err())
        .contains("viewfs", "supported.filesystems");
    assertThat(
            testbed
                .edge()
                .run("backfill", pipeline, "--to", "2024-06-03", "--cluster", file)
                .exited(1)
                .err())
        .contains("2 days were built", "1 day was left out");
  }

  /** Oozie queues only 500 days, so those that are passed over must not wait. */
  @Test
  void aDayWithoutInputTakesNoPlaceInTheBackfillsQueue() throws IOException {
    Path pipeline = pipeline("gaps", DATED.formatted("/data"));

    testbed
        .edge()
        .run("backfill", pipeline, "--to", "2024-06-03", "--detach", "--cluster", cluster)
        .exited(1);

    Eventually.holds(
        "it ends", () -> coordinator("gaps-backfill").path("status").asText().equals("SUCCEEDED"));
  }

  @Test
  void hbaseLoadsFilesFromAnEncryptionZone() throws IOException {
    testbed.tool("fs.FsShell", "-mkdir", "/zone");
    testbed.tool(
        "hdfs.tools.CryptoAdmin", "-createZone", "-keyName", Testbed.KEY, "-path", "/zone");

    loadAndLookUp("zoned", "warehouse: /zone/warehouse\n");

    assertThat(Workload.download(testbed, "/zone/warehouse").resolve("zoned/loaded/_manifest.json"))
        .content()
        .contains("\"hfiles\"");
  }

  @Test
  void hbaseLoadsFromANameServiceThatItDoesNotKnow() throws IOException {
    loadAndLookUp(
        "unknown",
        """
        warehouse: hdfs://other/elsewhere
        properties:
          dfs.nameservices: main,other
          dfs.ha.namenodes.other: one,two
          dfs.namenode.rpc-address.other.one: master1:8020
          dfs.namenode.rpc-address.other.two: master2:8020
          dfs.client.failover.proxy.provider.other: org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider
        """);

    assertThat(Workload.download(testbed, "/elsewhere").resolve("unknown/loaded/_manifest.json"))
        .content()
        .contains("did not take the files");
  }

  @Test
  void doctorWarnsOfWhatAnAdministratorCouldMend() {
    List<String> lines = testbed.edge().run("doctor", "--cluster", cluster).succeeded().lines();

    assertThat(lines)
        .filteredOn(line -> line.startsWith("warn"))
        .map(line -> line.split(" +")[1])
        .containsExactly("deadlines", "masters");
    assertThat(lines).anyMatch(line -> line.contains(" MB for application masters"));
  }

  private static void loadAndLookUp(String name, String clusterLines) throws IOException {
    Path pipeline =
        pipeline(
            name,
            """
            properties: {tenon.hbase.put-max-bytes: 0}
            steps:
              %s
              loaded: {job: hbase-load, in: items, key: id, table: %s}
              found: {job: join, left: items, right: loaded, on: id, strategy: hbase, check: rows = 2}
            """
                .formatted(ITEMS, name));
    testbed
        .edge()
        .run("run", pipeline, "--cluster", testbed.clusterFile(name + "-cluster", clusterLines))
        .succeeded();
  }

  private static Path pipeline(String name, String yaml) throws IOException {
    return Files.writeString(
        testbed.folder().resolve(name + "-pipeline.yaml"), "name: " + name + "\n" + yaml);
  }

  private static List<String> rows(String table) {
    return testbed
        .edge()
        .run("cat", table, "--format", "csv", "--cluster", cluster)
        .succeeded()
        .lines();
  }

  private static boolean isMailed(String... texts) throws IOException {
    return testbed.mail().stream().anyMatch(mail -> Stream.of(texts).allMatch(mail::contains));
  }

  private static JsonNode coordinator(String name) throws IOException {
    return testbed
        .ask(Testbed.OOZIE + "/v2/jobs?jobtype=coordinator&filter=name%3D" + name)
        .at("/coordinatorjobs/0");
  }

  /** The latest workflow for {@link #DAY}, with its actions. */
  private static JsonNode workflow(String pipeline) throws IOException {
    JsonNode listed =
        testbed
            .ask(Testbed.OOZIE + "/v2/jobs?filter=name%3D" + pipeline + "-" + DAY)
            .at("/workflows/0");
    return listed.has("id")
        ? testbed.ask(Testbed.OOZIE + "/v2/job/" + listed.get("id").asText())
        : listed;
  }
}
