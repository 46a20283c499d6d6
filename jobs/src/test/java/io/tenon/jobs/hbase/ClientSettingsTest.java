package io.tenon.jobs.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.job.HBaseSite;
import java.io.ByteArrayInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.junit.jupiter.api.Test;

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
    assertThat(client.getLong(HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, 0)).isEqualTo(60_000);
  }

  @Test
  void withNoHBaseConfiguredNoneIsGuessed() {
    assertThatThrownBy(() -> ClientSettings.prepare(new Configuration(false), HBaseSite.CONFIGURED))
        .hasMessageContaining("No HBase is configured");
  }
}
