package io.tenon.cli.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.sandbox.EmbeddedHBase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** One embedded HBase for all tests of this package. It starts empty, and ends with the JVM. */
final class SharedHBase implements HBaseSite {
  static final SharedHBase SERVER = new SharedHBase();

  private final Path folder = TenonProcess.home().resolveSibling("test-hbase");
  private final EmbeddedHBase embedded;

  /** What a test does with HBase's own client. */
  interface Work<T> {
    T with(Connection hbase) throws IOException;
  }

  private SharedHBase() {
    FileUtil.fullyDelete(folder.toFile());
    embedded = new EmbeddedHBase(folder, TenonProcess.home().resolve("sandbox"));
  }

  @Override
  public void prepare(Configuration configuration) throws IOException {
    configuration.set(HConstants.ZOOKEEPER_QUORUM, address());
    // The client sleeps for multiples of this while it waits for a table to be made.
    configuration.setInt(HConstants.HBASE_CLIENT_PAUSE, 20);
  }

  @Override
  public Optional<Boolean> holds(Configuration configuration, String instance, String table)
      throws IOException {
    TableName name = TableName.valueOf(table);
    return Optional.of(
        embedded.instanceId().equals(Optional.of(instance))
            && embedded.hasTable(name.getNamespaceAsString(), name.getQualifierAsString()));
  }

  /** ZooKeeper's address. The server is started if it is not running. */
  String address() throws IOException {
    return embedded.connect(() -> {});
  }

  /** The same server as a cluster's HBase is seen: only through its client. */
  HBaseSite remote() {
    return this::prepare;
  }

  <T> T use(Work<T> work) throws IOException {
    Configuration settings = HBaseConfiguration.create();
    prepare(settings);
    try (Connection hbase = ConnectionFactory.createConnection(settings)) {
      return work.with(hbase);
    }
  }

  /** Sends the server a signal, such as {@code STOP}. */
  void signal(String name) throws IOException, InterruptedException {
    Properties facts = new Properties();
    try (InputStream in = Files.newInputStream(folder.resolve("run/hbase.facts"))) {
      facts.load(in);
    }
    String command = "kill -" + name + " " + Long.parseLong(facts.getProperty("pid"));
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }
}
