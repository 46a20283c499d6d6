package io.tenon.cli.cluster;

import io.tenon.cli.sandbox.ConfigurationFiles;
import io.tenon.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A cluster, as the {@code tenon} command reaches it.
 *
 * @param name what follows {@code --cluster}
 * @param warehouse where tables go unless {@code --warehouse} says otherwise
 * @param applications the folder that pipelines are deployed to
 * @param properties Hadoop settings for every step
 * @param configuration for Hadoop's and HBase's clients
 */
public record Cluster(
    String name,
    String oozie,
    String nameNode,
    String resourceManager,
    String queue,
    String warehouse,
    String applications,
    Map<String, String> properties,
    Configuration configuration) {
  static final String SANDBOX = "sandbox";
  static final List<String> HADOOP_SITES = List.of("core", "hdfs", "yarn", "mapred");

  static Cluster of(Sandbox sandbox) throws IOException {
    Configuration configuration = new Configuration();
    addSites(configuration, sandbox.configuration(), HADOOP_SITES);
    addSites(configuration, sandbox.configuration(), List.of("hbase"));
    Sandbox.Addresses addresses = sandbox.addresses();
    return new Cluster(
        SANDBOX,
        addresses.oozie(),
        addresses.nameNode(),
        addresses.resourceManager(),
        "default",
        home() + "/warehouse",
        home() + "/tenon",
        Map.of(),
        configuration);
  }

  /** Only the sandbox is given copies of local inputs. */
  boolean isSandbox() {
    return name.equals(SANDBOX);
  }

  static String user() throws IOException {
    return UserGroupInformation.getCurrentUser().getShortUserName();
  }

  static String home() throws IOException {
    return "/user/" + user();
  }

  static void addSites(Configuration configuration, Path folder, List<String> sites)
      throws IOException {
    for (String site : sites) {
      Path file = folder.resolve(site + "-site.xml");
      if (Files.exists(file)) {
        ConfigurationFiles.addTo(configuration, file);
      }
    }
  }
}
