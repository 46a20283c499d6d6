package io.tenon.jobs.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.job.HBaseSite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientSettingsTest {
  @Test
  void aTasksSettingsFileWinsOverHBasesDefaults() {
    Configuration task = new Configuration(false);
    String xml =
        "<configuration><property><name>hbase.zookeeper.quorum</name><value>127.0.0.1:7</value>"
            + "</property></configuration>";
    task.addResource(new ByteArrayInputStream(xml.getBytes(UTF_8)), "job.xml");

    Configuration client = ClientSettings.forClient(task);

    assertThat(client.get(HConstants.ZOOKEEPER_QUORUM)).isEqualTo("127.0.0.1:7");
    assertThat(client.get(HConstants.ZOOKEEPER_ZNODE_PARENT)).isEqualTo("/hbase");
    assertThat(client.getLong(HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, 0)).isEqualTo(180_000);
  }

  @Test
  void theDriversSiteFileReachesTasksWithoutItsPasswords(@TempDir Path folder) throws IOException {
    Configuration site = new Configuration(false);
    site.set(HConstants.ZOOKEEPER_QUORUM, "127.0.0.1:7");
    site.set("hbase.rpc.tls.keystore.password", "open-sesame");
    try (OutputStream out = Files.newOutputStream(folder.resolve("hbase-site.xml"))) {
      site.writeXml(out);
    }
    Configuration job = new Configuration();
    ClassLoader usual = Thread.currentThread().getContextClassLoader();

    try (URLClassLoader withSite = new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(withSite);
      ClientSettings.prepare(job, HBaseSite.CONFIGURED);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }

    assertThat(job.get(HConstants.ZOOKEEPER_QUORUM)).isEqualTo("127.0.0.1:7");
    assertThat(job.get("hbase.rpc.tls.keystore.password")).isNull();
  }

  @Test
  void withNoHBaseConfiguredNoneIsGuessed() {
    assertThatThrownBy(() -> ClientSettings.prepare(new Configuration(false), HBaseSite.CONFIGURED))
        .hasMessageContaining("No HBase is configured");
  }
}
