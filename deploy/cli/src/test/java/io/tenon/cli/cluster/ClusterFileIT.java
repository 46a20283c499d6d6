package io.tenon.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.cli.testing.YarnApplications;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.oozie.client.OozieClientException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The sandbox, reached as someone's own cluster would be. */
@ExtendWith(SharedSandbox.class)
class ClusterFileIT {
  @TempDir Path folder;

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void doctorPassesWhatWorksAndNamesWhatDoesNot(TestSandbox sandbox) throws IOException {
    Path file =
        clusterFile(sandbox, "hbase-conf-dir: " + configuration(sandbox) + "\nqueue: defualt\n");

    TenonProcess.Result doctor = sandbox.tenon().run("doctor", "--cluster", file).exited(1);

    assertThat(doctor.lines().stream().filter(line -> !line.startsWith("ok")))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("FAIL  queue").contains("Did you mean 'default'?"),
            line -> assertThat(line).contains("Fix: set queue"),
            // The sandbox's resource manager does not show its scheduler on the web.
            line -> assertThat(line).startsWith("warn  masters").endsWith("is not known."),
            line -> assertThat(line).contains("Fix: if that room is small"));
    assertThat(doctor.out()).contains("warehouse", "share lib", "5.2.1", "2.6.4");
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void queueAndPropertiesReachTheJobAndDataIsNeverUploaded(TestSandbox sandbox)
      throws IOException, OozieClientException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "theirs",
            """
            params: {landing: landing}
            steps:
              items: {job: ingest, in: "{landing}/items.csv"}
              sorted: {job: sort, in: items, order-by: id desc}
            """);
    Path file =
        clusterFile(
            sandbox,
            """
            warehouse: /warehouse
            queue: launchers
            properties: {mapreduce.job.tags.note: for all}
            steps:
              theirs/sorted: {tenon.launcher.max-bytes: 0}
            """);
    assertThat(sandbox.tenon().run("deploy", folder, "--cluster", file).exited(2).err())
        .contains("relative paths", "items.csv");
    try (OutputStream out =
        sandbox.hdfs().create(new org.apache.hadoop.fs.Path("/theirs/items.csv"))) {
      out.write("id\n1\n2\n".getBytes(UTF_8));
    }
    YarnApplications applications = new YarnApplications(pipeline);

    sandbox.tenon().run("run", folder, "--cluster", file, "--set", "landing=/theirs").succeeded();

    assertThat(pipeline.rows("sorted")).containsExactly("{\"id\":2}", "{\"id\":1}");
    assertThat(applications.ofType(YarnApplications.MAPREDUCE))
        .singleElement()
        .extracting(ApplicationReport::getQueue)
        .asString()
        .endsWith("launchers");
    assertThat(sandbox.oozie().getJobDefinition(pipeline.workflows().get(0).getId()))
        .contains("for all");
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  @Tag("slow")
  void aNameServiceFailsOverToItsLiveNameNode(TestSandbox sandbox) throws IOException {
    Map<String, String> addresses = sandbox.status();
    try (Socket refusing = new Socket()) {
      refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Path file =
          Files.writeString(
              folder.resolve("cluster.yaml"),
              """
              oozie: %s
              name-node: hdfs://main
              resource-manager: %s
              properties:
                dfs.nameservices: main
                dfs.ha.namenodes.main: down,up
                dfs.namenode.rpc-address.main.down: 127.0.0.1:%s
                dfs.namenode.rpc-address.main.up: %s
                dfs.client.failover.proxy.provider.main: org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider
              """
                  .formatted(
                      addresses.get("oozie"),
                      addresses.get("resource-manager"),
                      refusing.getLocalPort(),
                      addresses.get("name-node").replace("hdfs://", "")));
      SandboxPipeline.of(
          sandbox, folder, "available", "steps:\n  items: {job: ingest, in: /theirs/items.csv}\n");

      assertThat(sandbox.tenon().run("doctor", "--cluster", file).succeeded().out())
          .contains("hdfs://main");
      String deployed =
          sandbox.tenon().run("deploy", folder, "--cluster", file).succeeded().out().strip();

      assertThat(
              sandbox
                  .tenon()
                  .run("sandbox", "fs", "-cat", deployed + "/workflow/job.properties")
                  .out())
          .contains("nameNode=hdfs://main\n");
    }
  }

  private Path clusterFile(TestSandbox sandbox, String more) throws IOException {
    return Files.writeString(
        folder.resolve("cluster.yaml"),
        "oozie: "
            + sandbox.oozie().getOozieUrl()
            + "\nhadoop-conf-dir: "
            + configuration(sandbox)
            + "\n"
            + more);
  }

  private static Path configuration(TestSandbox sandbox) {
    return sandbox.state().resolve("sandbox/conf");
  }
}
