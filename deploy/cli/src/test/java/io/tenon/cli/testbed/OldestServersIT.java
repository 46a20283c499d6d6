package io.tenon.cli.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tenon.cli.testing.TenonProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The examples on Hadoop 3.1.1 and HBase 2.0.0, with every server and container on an older Java.
 */
@Tag("slow")
class OldestServersIT {
  @ParameterizedTest
  @ValueSource(ints = {8, 11})
  void theExamplesGiveTheRowsOfALocalRun(int java) throws Exception {
    String variable = "JAVA" + java + "_HOME";
    assumeTrue(System.getenv(variable) != null, "Skipped: " + variable + " is not set");
    Distribution oldest = Distribution.oldest(Path.of(System.getenv(variable)), java);
    try (Testbed testbed = Testbed.start("java" + java, oldest, Size.ONE_NODE)) {
      List<Workload> workloads =
          List.of(
              Workload.telecom(testbed, "2024-06-01"),
              Workload.sql(testbed, "2024-06-01"),
              Workload.tpch(testbed, 12));
      testbed.upload();
      // Only the release archive has the jar for these Javas.
      testbed.network.shell(
          Testbed.EDGE,
          "tar xzf ../../tenon-*.tar.gz --transform 's|^[^/]*|release|' --exclude '*/sandbox/*'");
      Path tenon = testbed.folder().resolve("release/bin/tenon");
      Path file =
          testbed.clusterFile(
              "cluster", "warehouse: /warehouse\nproperties: {tenon.hbase.put-max-bytes: 0}\n");

      assertThat(testbed.edge().run("doctor", "--cluster", file).succeeded().out())
          .contains("2.0.0", "Java " + java);
      List<TenonProcess.Running> runs =
          workloads.stream()
              .map(
                  each ->
                      testbed
                          .edge()
                          .startProgram(
                              tenon, each.words("run", each.range(), List.of("--cluster", file))))
              .toList();
      workloads.forEach(Workload::runQuietly);
      runs.forEach(run -> run.finish().succeeded());

      Path copy = Workload.download(testbed, "/warehouse");
      for (Workload workload : workloads) {
        workload.compare(copy, true);
      }
      assertThat(copy.resolve("telecom/profiles/_manifest.json")).content().contains("\"hfiles\"");
      assertThat(testbed.applications().findValuesAsText("applicationType")).contains("MAPREDUCE");
    }
  }
}
