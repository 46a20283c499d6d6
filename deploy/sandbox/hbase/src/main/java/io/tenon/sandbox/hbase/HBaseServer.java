package io.tenon.sandbox.hbase;

import io.tenon.sandbox.ServerMain;
import io.tenon.sandbox.Waiting;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.master.HMaster;
import org.apache.hadoop.hbase.master.procedure.ServerCrashProcedure;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/**
 * ZooKeeper, a master and a region server in one JVM. With its tables on the local file system it
 * is the embedded HBase, and lives only as long as it has users.
 */
public final class HBaseServer {
  private static final Duration START_LIMIT = Duration.ofMinutes(4);

  private HBaseServer() {}

  public static void main(String[] arguments) {
    ServerMain.run("hbase", HBaseServer::start);
  }

  private static void start(ServerMain server) throws IOException, InterruptedException {
    Configuration settings = HBaseConfiguration.create();
    if (settings.get(HConstants.HBASE_DIR).startsWith("file:")) {
      server.exitAfterLastUser();
    }
    int port = startZooKeeper(settings);
    settings.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, port);
    server.report(ServerMain.ZOOKEEPER_PORT, Integer.toString(port));

    LocalHBaseCluster cluster = new LocalHBaseCluster(settings, 1, 1);
    HMaster master = cluster.getMaster(0);
    cluster.getMasters().forEach(Thread::start);
    cluster.getRegionServers().forEach(Thread::start);
    if (!Waiting.until(() -> master.isStopped() || isServing(master), START_LIMIT)
        || master.isStopped()) {
      throw new IOException("the master did not come up");
    }
    Thread mourner = new Thread(() -> exitAfter(cluster.getRegionServers().get(0)), "mourner");
    mourner.start();
  }

  /** ZooKeeper starts empty each time, or the last run's sessions would have to time out first. */
  private static int startZooKeeper(Configuration settings)
      throws IOException, InterruptedException {
    File data = new File(settings.get("hbase.tmp.dir"), "zookeeper");
    FileUtil.fullyDelete(data);
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "64");
    ZooKeeperServer zooKeeper = new ZooKeeperServer(data, data, ZooKeeperServer.DEFAULT_TICK_TIME);
    zooKeeper.setMaxSessionTimeout(settings.getInt(HConstants.ZK_SESSION_TIMEOUT, -1));
    InetSocketAddress address =
        new InetSocketAddress(
            settings.get(HConstants.ZOOKEEPER_QUORUM),
            settings.getInt(HConstants.ZOOKEEPER_CLIENT_PORT, 0));
    ServerCnxnFactory listener = ServerCnxnFactory.createFactory(address, 0);
    listener.startup(zooKeeper);
    return listener.getLocalPort();
  }

  /** The master counts as initialized before the last run's regions are open again. */
  private static boolean isServing(HMaster master) {
    return master.isInitialized()
        && !master.getAssignmentManager().hasRegionsInTransition()
        && master.getMasterProcedureExecutor().getActiveProceduresNoCopy().stream()
            .noneMatch(step -> step instanceof ServerCrashProcedure && !step.isFinished());
  }

  /** A process whose region server has aborted must not pass for a running HBase. */
  private static void exitAfter(Thread regionServer) {
    try {
      regionServer.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(1);
  }
}
