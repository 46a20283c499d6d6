package io.tenon.sandbox.hadoop;

import io.tenon.sandbox.ServerMain;
import io.tenon.sandbox.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Hadoop's five daemons in one JVM. Like the stock ones, HDFS's two have no shutdown step: what
 * they acknowledged is in their logs.
 */
public final class HadoopServer {
  private static final Duration SAFE_MODE_LIMIT = Duration.ofMinutes(3);

  private HadoopServer() {}

  public static void main(String[] arguments) {
    ServerMain.run(
        "hadoop",
        server -> {
          // Daemons register metrics under fixed names, which clash unless this is set.
          DefaultMetricsSystem.setMiniClusterMode(true);
          startHdfs();
          server.report(ServerMain.HDFS, "yes");
          start(new ResourceManager());
          start(new NodeManager());
          start(new JobHistoryServer());
        });
  }

  private static void startHdfs() throws IOException {
    Configuration settings = new HdfsConfiguration();
    if (!Files.exists(Path.of(settings.get("hadoop.tmp.dir"), "dfs/name/current/VERSION"))) {
      NameNode.format(new HdfsConfiguration());
    }
    NameNode nameNode = NameNode.createNameNode(new String[0], settings);
    DataNode.createDataNode(new String[0], new HdfsConfiguration());
    if (!Waiting.until(() -> !nameNode.isInSafeMode(), SAFE_MODE_LIMIT)) {
      throw new IOException("HDFS stays in safe mode: " + nameNode.getNamesystem().getSafemode());
    }
  }

  private static void start(Service daemon) {
    daemon.init(new YarnConfiguration(new JobConf()));
    daemon.start();
  }
}
