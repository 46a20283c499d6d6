package io.tenon.cli.hbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Joins on a cluster whose every service asks for Kerberos, as a user with few rights. */
@Tag("slow")
class KerberosIT {
  private static final String HOME = "/user/" + SecuredSandbox.USER;
  private static final List<String> JOINED =
      List.of(
          "{\"id\":1,\"city\":\"osl\",\"name\":\"Oslo\",\"plan\":\"gold\"}",
          "{\"id\":2,\"city\":\"ber\",\"name\":\"Berlin\",\"plan\":null}");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;

  private static SecuredSandbox cluster;

  @BeforeAll
  static void start() throws Throwable {
    Path library =
        TenonProcess.home()
            .resolveSibling(
                "nativelib/" + System.getProperty("os.name") + "-" + System.getProperty("os.arch"));
    assumeTrue(Files.isDirectory(library), "Hadoop's native library is not in " + library);
    Path landing = Files.createDirectories(folder.resolve("landing"));
    Files.writeString(landing.resolve("calls.csv"), "id,city\n1,osl\n2,ber\n");
    Files.writeString(landing.resolve("cities.csv"), "city,name\nosl,Oslo\nber,Berlin\n");
    Files.writeString(landing.resolve("plans.csv"), "id,plan\n1,gold\n3,tin\n");
    cluster = new SecuredSandbox(folder, library);
    cluster.start();
    for (String table : List.of("calls", "cities", "plans")) {
      cluster
          .user()
          .run("ingest", "--in", "landing/" + table + ".csv", "--out", "tables/" + table)
          .succeeded();
    }
    cluster.administrator().run("sandbox", "fs", "-put", "tables", HOME).succeeded();
  }

  @AfterAll
  static void stop() throws KrbException {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void aWorkflowJoinsThroughTheCacheAndThroughHBaseWithTheLaunchersTokens() throws IOException {
    Files.writeString(
        folder.resolve("pipeline.yaml"),
        """
        name: secured
        steps:
          loaded:
            job: hbase-load
            in: HOME/tables/plans
            key: id
            table: NAMESPACE:plans
            properties: {tenon.hbase.put-max-bytes: 0}
          named:   {job: join, left: HOME/tables/calls, right: HOME/tables/cities, on: city, strategy: map}
          planned: {job: join, left: named, right: loaded, on: id, type: left, strategy: hbase}
        """
            .replace("HOME", HOME)
            .replace("NAMESPACE", SecuredSandbox.NAMESPACE));

    TenonProcess.Result run =
        cluster.user().run("run", "pipeline.yaml", "--cluster", "cluster.yaml").succeeded();

    String result = HOME + "/warehouse/secured/planned";
    assertThat(
            cluster
                .user()
                .run("cat", result, "--format", "json", "--cluster", "cluster.yaml")
                .succeeded()
                .lines())
        .containsExactlyInAnyOrderElementsOf(JOINED);
    Path copy = Files.createDirectories(folder.resolve("copy"));
    cluster.administrator().run("sandbox", "fs", "-get", HOME, "/tmp", copy).succeeded();
    assertThat(copy.resolve(SecuredSandbox.USER + "/warehouse/secured/loaded/_manifest.json"))
        .content()
        .contains("\"hfiles\"");
    assertThat(filesWith("cred=\"hbase\"", copy)).anyMatch(file -> file.endsWith("workflow.xml"));
    assertThat(filesWith(SecuredSandbox.SECRET, copy)).isEmpty();
    assertThat(filesWith(SecuredSandbox.SECRET, cluster.logs())).isEmpty();
    assertThat(run.out() + run.err()).doesNotContain(SecuredSandbox.SECRET);
  }

  @Test
  void aLauncherAndItsTasksReadASecondNameNode() throws IOException {
    try (Relay other = new Relay(cluster.nameNodePort())) {
      Files.writeString(
          folder.resolve("federated.yaml"),
          """
          name: federated
          properties: {tenon.launcher.max-bytes: 0}
          steps:
            copy: {job: select, in: "hdfs://127.0.0.1:%s%s/tables/calls"}
          """
              .formatted(other.port(), HOME));

      assertThat(
              cluster
                  .user()
                  .run("run", "federated.yaml", "--cluster", "cluster.yaml")
                  .succeeded()
                  .err())
          .contains("copy: 2 rows in");
    }
  }

  @Test
  void aLocalRunReachesTheSecuredHBaseWithTheTicketCache() {
    TenonProcess user = cluster.user().with("HBASE_CONF_DIR", cluster.hbaseSite().toString());
    String table = SecuredSandbox.NAMESPACE + ":local";
    user.run(
            "hbase-load",
            "--in",
            "tables/plans",
            "--key",
            "id",
            "--table",
            table,
            "--out",
            "loaded")
        .succeeded();
    Object[] join = {
      "join",
      "--left",
      "tables/plans",
      "--right",
      "loaded",
      "--on",
      "id",
      "--out",
      "both",
      "--force"
    };

    user.run(join).succeeded();

    assertThat(user.run("cat", "both", "--format", "csv").succeeded().lines())
        .containsExactlyInAnyOrder("id,plan,right_plan", "1,gold,gold", "3,tin,tin");
    assertThat(
            user.run(
                    "hbase-load",
                    "--in",
                    "tables/plans",
                    "--key",
                    "id",
                    "--table",
                    "t",
                    "--out",
                    "t")
                .exited(1)
                .err())
        .contains("Insufficient permissions");
    assertThat(
            cluster
                .stranger()
                .with("HBASE_CONF_DIR", cluster.hbaseSite().toString())
                .run(join)
                .exited(1)
                .err())
        .contains("kinit")
        .doesNotContain("\tat ");
  }

  @Test
  void theMetastoreAdmitsATicketAndALaunchersTokenAndNoOneElse() throws Exception {
    try (TestHive hive = new TestHive(folder.resolve("hive"), "UTC")) {
      hive.start()
          .run(
              "create table visits (id int) partitioned by (city string) stored as parquet;\n"
                  + "insert into visits partition (city = 'osl') values (1), (2)");
      hive.close();
      cluster.add(hive);
      String sites = hive.configuration().toString();
      Object[] cat = {"cat", "hive:default.visits", "--format", "csv"};
      assertThat(cluster.user().with("HIVE_CONF_DIR", sites).run(cat).succeeded().lines())
          .containsExactly("id,city", "1,osl", "2,osl");
      assertThat(cluster.stranger().with("HIVE_CONF_DIR", sites).run(cat).exited(1).err())
          .contains("kinit")
          .doesNotContain("\tat ");

      Files.writeString(
          folder.resolve("hived.yaml"),
          "name: hived\nsteps:\n  n: {job: sql, query: 'select city, count(*) as n from default.visits group by city'}\n");
      cluster.user().run("run", "hived.yaml", "--cluster", "cluster.yaml").succeeded();
      assertThat(
              cluster
                  .user()
                  .run(
                      "cat",
                      HOME + "/warehouse/hived/n",
                      "--format",
                      "csv",
                      "--cluster",
                      "cluster.yaml")
                  .succeeded()
                  .lines())
          .containsExactly("city,n", "osl,2");
    }
  }

  @Test
  void withoutATicketTheClientSaysToRunKinit() {
    assertThat(cluster.stranger().run("cat", HOME, "--cluster", "cluster.yaml").exited(1).err())
        .contains("kinit")
        .doesNotContain("\tat ");
  }

  private static List<Path> filesWith(String text, Path top) throws IOException {
    try (Stream<Path> all = Files.walk(top)) {
      Stream.Builder<Path> found = Stream.builder();
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file, ISO_8859_1).contains(text)) {
          found.add(file);
        }
      }
      return found.build().toList();
    }
  }
}
