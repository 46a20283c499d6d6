package io.tenon.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.oozie.Site;
import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterFileTest {
  private static final String ADDRESSES =
      "oozie: http://o.invalid/oozie\nname-node: hdfs://n.invalid\nresource-manager: y.invalid:8032\n";

  @TempDir Path folder;

  @Test
  void threeAddressesAreEnough() throws IOException {
    Cluster cluster =
        read(
            """
            oozie: http://oozie.invalid:11000/oozie
            name-node: hdfs://name.invalid:8020/
            resource-manager: yarn.invalid:8032
            properties: {mapreduce.map.memory.mb: 2048}
            """,
            Map.of());

    assertThat(cluster.configuration().get("fs.defaultFS")).isEqualTo("hdfs://name.invalid:8020");
    assertThat(cluster.queue()).isEqualTo("default");
    assertThat(cluster.warehouse()).isEqualTo("/user/" + Cluster.user() + "/warehouse");
    assertThat(cluster.applications()).isEqualTo("/user/" + Cluster.user() + "/tenon");
    assertThat(cluster.properties()).isEqualTo(Map.of("mapreduce.map.memory.mb", "2048"));
    assertThat(cluster.isSandbox()).isFalse();
  }

  @Test
  void theEnvironmentSuppliesWhatTheFileLeavesOutHighAvailabilityIncluded() throws IOException {
    site("core", Map.of("fs.defaultFS", "hdfs://main"));
    site("hdfs", Map.of("dfs.nameservices", "main"));
    site(
        "yarn",
        Map.of(
            "yarn.resourcemanager.ha.rm-ids", "a, b",
            "yarn.resourcemanager.hostname.a", "a.invalid"));

    Cluster cluster =
        read(
            "queue: nightly",
            Map.of("HADOOP_CONF_DIR", folder.toString(), "OOZIE_URL", "https://o.invalid/oozie"));

    assertThat(cluster.oozie()).isEqualTo("https://o.invalid/oozie");
    assertThat(cluster.nameNode()).isEqualTo("hdfs://main");
    assertThat(cluster.resourceManager()).isEqualTo("a.invalid:8032");
    assertThat(cluster.queue()).isEqualTo("nightly");
    assertThat(cluster.configuration().get("dfs.nameservices")).isEqualTo("main");
  }

  @Test
  void allMistakesAreReportedTogether() {
    String yaml = "ozie: x\nname-node: name:8020\nwarehouse: tables\nhbase-conf-dir: gone";
    assertThatThrownBy(() -> read(yaml, Map.of()))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContainingAll(
            "unknown key 'ozie'. Did you mean 'oozie'?",
            "oozie is missing, and OOZIE_URL",
            "resource-manager is missing",
            "name-node is 'name:8020'",
            "warehouse is 'tables'",
            "gone, which is no folder");
  }

  @Test
  void aMisspeltSandboxIsNotTakenForAnEmptyFile() {
    assertThatThrownBy(() -> ClusterFile.read(Path.of("sandbx"), Map.of()))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContainingAll("'sandbox'", "sandbx");
  }

  @Test
  void aStepsOwnPropertiesAndHBasesAddressReachTheWorkflowButNoSecretDoes() throws IOException {
    site(
        "hbase",
        Map.of(
            "hbase.zookeeper.quorum",
            "zoo.invalid",
            "hbase.security.authentication",
            "kerberos",
            "hbase.client.bootstrap.servers",
            "first.invalid:16020",
            "hbase.client.netty.tls.enabled",
            "true",
            "hbase.rpc.tls.truststore.location",
            "/etc/trust.jks",
            "hbase.zookeeper.property.ssl.trustStore.password",
            "hunter2",
            "hbase.rpc.tls.keystore.password",
            "hunter2"));
    Cluster cluster =
        read(
            ADDRESSES
                + "hbase-conf-dir: .\nsteps: {load: {a: 1, b: 1}, p/load: {b: 2}, q/other: {c: 3}}",
            Map.of());

    Site site = cluster.site(pipeline(), "/w", "/a", "", false);

    assertThat(site.stepProperties()).isEqualTo(Map.of("load", Map.of("a", "1", "b", "2")));
    assertThat(Application.compile(pipeline(), site).files().get("workflow/workflow.xml"))
        .contains(
            "zoo.invalid",
            "first.invalid",
            "hbase.client.netty.tls.enabled",
            "/etc/trust.jks",
            "cred=\"hbase\"")
        .doesNotContain("hunter2");
  }

  @Test
  void aMisspeltStepOfThisPipelineIsRefused() throws IOException {
    Cluster cluster = read(ADDRESSES + "steps: {p/laod: {a: 1}}", Map.of());
    assertThatThrownBy(() -> cluster.site(pipeline(), "/w", "/a", "", false))
        .hasMessageContaining("Did you mean 'load'?");
  }

  @Test
  void aSecretAmongThePropertiesIsRefusedAndNotRepeated() {
    assertThatThrownBy(
            () -> read(ADDRESSES + "steps: {load: {fs.s3a.secret.key: hunter2}}", Map.of()))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining("fs.s3a.secret.key is a secret")
        .hasMessageNotContaining("hunter2");
  }

  private Pipeline pipeline() throws IOException {
    String yaml = "name: p\nsteps:\n  load: {job: hbase-load, in: /users, key: id, table: users}\n";
    return Pipeline.read(Files.writeString(folder.resolve("pipeline.yaml"), yaml), Map.of());
  }

  private Cluster read(String yaml, Map<String, String> environment) throws IOException {
    return ClusterFile.read(Files.writeString(folder.resolve("cluster.yaml"), yaml), environment);
  }

  private void site(String name, Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    try (var out = Files.newOutputStream(folder.resolve(name + "-site.xml"))) {
      site.writeXml(out);
    }
  }

  @Test
  void aMisspeltSettingIsRefused() {
    assertThatThrownBy(() -> read(ADDRESSES + "steps: {load: {tenon.lock.wiat: 0}}", Map.of()))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining("Did you mean 'tenon.lock.wait'?");
  }
}
