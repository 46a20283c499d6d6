package io.tenon.cli.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class LocalHBaseTest {
  @Test
  void aQuorumGivenByTheUserIsLeftAloneAndNothingIsAssumedOfIt() throws IOException {
    Configuration configuration = new Configuration(false);
    configuration.set("hbase.zookeeper.quorum", "theirs");

    LocalHBase.shared().prepare(configuration);

    assertThat(configuration.get("hbase.zookeeper.quorum")).isEqualTo("theirs");
    assertThat(LocalHBase.shared().holds(configuration, "any", "table")).isEmpty();
  }
}
