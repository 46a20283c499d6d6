package io.tenon.cli.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.TenonProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples and TPC-H queries on several nodes, while each {@link Fault} strikes in turn. */
@Tag("slow")
class FaultsIT {
  private static Testbed testbed;
  private static Workload telecom;
  private static Workload sql;
  private static List<Workload> queries;

  /** A command that has ended. */
  private record Run(Workload workload, TenonProcess.Result result) {}

  @BeforeAll
  static void start() throws Exception {
    testbed = Testbed.start("faults", Distribution.current(), Size.LARGE);
    telecom = Workload.telecom(testbed, "2024-06-01", "2024-06-02").runQuietly();
    sql = Workload.sql(testbed, "2024-06-01").runQuietly();
    queries =
        List.of(
            Workload.tpch(testbed, 1).runQuietly(),
            Workload.tpch(testbed, 3).runQuietly(),
            Workload.tpch(testbed, 12).runQuietly());
    testbed.upload();
  }

  @AfterAll
  static void stop() throws IOException {
    if (testbed != null) {
      testbed.close();
    }
  }

  static LongStream seeds() {
    return Stream.of(System.getProperty("tenon.test.fault-seeds", "1").split(","))
        .mapToLong(Long::parseLong);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyDayEndsAsInAQuietRunOrFailsWithItsCauseAndOneRerunMendsIt(long seed) throws Exception {
    String warehouse = "/warehouse-" + seed;
    List<Object> cluster =
        List.of("--cluster", testbed.clusterFile("seed-" + seed, "warehouse: " + warehouse + "\n"));
    AtomicBoolean calm = new AtomicBoolean();
    int before = testbed.applications().size();
    TenonProcess.Running backfill =
        testbed.edge().start(telecom.words("backfill", telecom.range(), cluster));
    CompletableFuture<List<Run>> others =
        CompletableFuture.supplyAsync(
            () -> keepBusy(cluster, calm), work -> new Thread(work).start());
    Eventually.holds(
        "the work begins",
        () ->
            backfill.errSoFar().contains("Started the backfill")
                && testbed.applications().size() > before);

    try {
      strikeAll(new Random(seed));
    } finally {
      calm.set(true);
    }
    List<Run> runs = new ArrayList<>(others.get());
    runs.add(new Run(telecom, backfill.finish()));
    testbed.revive();

    List<Workload> all = runs.stream().map(Run::workload).distinct().toList();
    Path meanwhile = Workload.download(testbed, warehouse);
    for (Workload workload : all) {
      TenonProcess.Result last =
          runs.stream()
              .filter(run -> run.workload() == workload)
              .reduce((earlier, later) -> later)
              .orElseThrow()
              .result();
      workload.compare(meanwhile, last.exit() == 0);
      if (last.exit() != 0) {
        for (List<String> day : workload.eachDay()) {
          testbed.edge().run(workload.words("rerun", day, cluster)).succeeded();
        }
      }
    }
    Path mended = Workload.download(testbed, warehouse);
    for (Workload workload : all) {
      workload.compare(mended, true);
      testbed
          .edge()
          .run(workload.words("status", workload.range(), cluster, List.of("--check")))
          .succeeded();
    }
    for (Run run : runs) {
      log(run.workload().name() + " exited " + run.result().exit());
      if (run.result().exit() != 0) {
        log(run.result().err());
        assertThat(run.result().exited(1).err())
            .containsPattern(
                "Rerun: |oozie job -resume|Cannot reach Oozie|Oozie at .* would not|yarn application -status")
            .doesNotContain("\tat ");
      }
    }
    assertThat(typesSince(before))
        .as("stages that ran in containers")
        .contains("MAPREDUCE SUCCEEDED");
  }

  private static void strikeAll(Random random) throws IOException, InterruptedException {
    List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
    Collections.shuffle(faults, random);
    for (Fault fault : faults) {
      Thread.sleep(10_000 + random.nextInt(10_000));
      testbed.revive();
      log(fault + " has struck " + fault.strike(testbed, random));
    }
    testbed.awaitOozie();
  }

  /** Runs each of the other pipelines, and again for as long as faults strike. */
  private static List<Run> keepBusy(List<Object> cluster, AtomicBoolean calm) {
    List<Workload> round = List.of(queries.get(0), queries.get(1), sql, queries.get(2));
    List<Run> runs = new ArrayList<>();
    while (runs.size() < round.size() || !calm.get()) {
      Workload next = round.get(runs.size() % round.size());
      runs.add(
          new Run(
              next,
              testbed.edge().run(next.words("run", next.range(), cluster, List.of("--force")))));
    }
    return runs;
  }

  private static List<String> typesSince(int before) throws IOException {
    List<JsonNode> all = new ArrayList<>();
    testbed.applications().forEach(all::add);
    all.sort(Comparator.comparingLong(application -> application.get("startedTime").asLong()));
    return all.stream()
        .skip(before)
        .map(
            application ->
                application.get("applicationType").asText()
                    + " "
                    + application.get("finalStatus").asText())
        .toList();
  }

  private static void log(String line) {
    System.out.println(LocalTime.now().withNano(0) + " " + line);
  }
}
