package io.tenon.cli.doctor;

import static io.tenon.cli.doctor.Findings.expect;

import io.tenon.cli.cluster.Cluster;
import io.tenon.jobs.error.Near;
import io.tenon.jobs.fs.StrictFiles;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueACL;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.QueueState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Checks of who the user is, and of what HDFS and YARN let them do. */
final class HadoopChecks {
  private final Cluster cluster;
  private final Findings findings;
  private final Configuration impatient;

  HadoopChecks(Cluster cluster, Findings findings) {
    this.cluster = cluster;
    this.findings = findings;
    impatient = cluster.impatientConfiguration();
  }

  void checkUser() {
    findings.require(
        "user",
        "run kinit.",
        () -> {
          UserGroupInformation user = UserGroupInformation.getCurrentUser();
          boolean secure = UserGroupInformation.isSecurityEnabled();
          expect(
              !secure || user.hasKerberosCredentials(),
              "The cluster uses Kerberos, and there is no ticket.");
          return user.getUserName() + (secure ? ", with a Kerberos ticket" : ", without Kerberos");
        });
  }

  void checkFiles() {
    boolean reached =
        findings.require(
            "name node",
            "correct name-node. A name service also needs hadoop-conf-dir, with its hdfs-site.xml.",
            () -> {
              FileSystem.get(impatient).getFileStatus(new Path("/"));
              return cluster.nameNode();
            });
    if (reached) {
      checkFolder("warehouse", cluster.warehouse());
      checkFolder("applications", cluster.applications());
    }
  }

  void checkYarn() throws IOException {
    try (YarnClient yarn = cluster.yarn()) {
      boolean reached =
          findings.require(
              "yarn",
              "correct resource-manager, or start YARN. High availability needs hadoop-conf-dir, with its yarn-site.xml.",
              () -> {
                List<NodeReport> nodes = yarn.getNodeReports(NodeState.RUNNING);
                expect(!nodes.isEmpty(), "No node is running.");
                long megabytes =
                    nodes.stream().mapToLong(node -> node.getCapability().getMemorySize()).sum();
                return "%s, %s GB on %s node(s)"
                    .formatted(cluster.resourceManager(), megabytes / 1024, nodes.size());
              });
      if (reached) {
        findings.require("queue", "set queue to one that you may submit to.", () -> queue(yarn));
      }
    }
  }

  private String queue(YarnClient yarn) throws IOException, YarnException {
    List<String> all =
        yarn.getAllQueues().stream().map(queue -> leaf(queue.getQueueName())).toList();
    String name = leaf(cluster.queue());
    expect(
        all.contains(name), "There is no queue '" + name + "'. " + Near.hint(name, all, "queues"));
    QueueInfo queue = yarn.getQueueInfo(cluster.queue());
    expect(
        queue.getQueueState() == QueueState.RUNNING, name + " is " + queue.getQueueState() + ".");
    expect(
        yarn.getQueueAclsInfo().stream()
            .anyMatch(
                rights ->
                    leaf(rights.getQueueName()).equals(name)
                        && rights.getUserAcls().contains(QueueACL.SUBMIT_APPLICATIONS)),
        "You may not submit to " + name + ".");
    return cluster.queue();
  }

  static String leaf(String queue) {
    return queue.substring(queue.lastIndexOf('.') + 1);
  }

  /** Does what publishing does, under a hidden name in the nearest folder that exists. */
  private void checkFolder(String key, String folder) {
    findings.require(
        key,
        "have the folder made for you (hdfs dfs -mkdir -p, then -chown), or set "
            + key
            + " to one of yours.",
        () -> {
          Path nearest = new Path(folder);
          StrictFiles files =
              StrictFiles.of(impatient, nearest.getFileSystem(impatient).makeQualified(nearest));
          while (!files.fileSystem().exists(nearest)) {
            nearest = nearest.getParent();
          }
          Path probe =
              files
                  .fileSystem()
                  .makeQualified(new Path(nearest, "_tenon-doctor-" + UUID.randomUUID()));
          files.makeFolder(probe);
          try {
            files.write(new Path(probe, "draft"), new byte[] {1});
            files.rename(new Path(probe, "draft"), new Path(probe, "renamed"));
          } finally {
            files.fileSystem().delete(probe, true);
          }
          return folder + " can be written";
        });
  }
}
