package io.tenon.cli.doctor;

import io.tenon.cli.cluster.Cluster;
import io.tenon.jobs.error.RunFailedException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** Checks that the cluster's HBase answers, if it has one. */
final class HBaseCheck {
  private static final String QUORUM = "hbase.zookeeper.quorum";

  private HBaseCheck() {}

  static void check(Cluster cluster, Findings findings) {
    if (cluster.configuration().get(QUORUM) == null) {
      findings.advise(
          "hbase",
          "if a pipeline needs it, set hbase-conf-dir to the folder of hbase-site.xml.",
          () -> {
            throw new RunFailedException("No HBase is configured.");
          });
      return;
    }
    findings.require(
        "hbase",
        "correct hbase-conf-dir, or start HBase. Tenon needs HBase 2.",
        () -> describe(cluster));
  }

  private static String describe(Cluster cluster) throws IOException {
    Configuration impatient = HBaseConfiguration.create(cluster.configuration());
    impatient.setInt("hbase.client.retries.number", 1);
    impatient.setInt("hbase.client.operation.timeout", 60_000);
    impatient.setInt("zookeeper.recovery.retry", 1);
    impatient.setInt("zookeeper.session.timeout", 10_000);
    try (Connection connection = ConnectionFactory.createConnection(impatient);
        Admin admin = connection.getAdmin()) {
      ClusterMetrics metrics = admin.getClusterMetrics();
      String version = String.valueOf(metrics.getHBaseVersion());
      Findings.expect(!version.matches("[01]\\..*"), "HBase is " + version + ".");
      Findings.expect(!metrics.getLiveServerMetrics().isEmpty(), "No region server is running.");
      return "%s at %s".formatted(version, impatient.get(QUORUM));
    } catch (IOException failure) {
      throw new IOException(
          "HBase at " + impatient.get(QUORUM) + " does not answer: " + failure.getMessage(),
          failure);
    }
  }
}
