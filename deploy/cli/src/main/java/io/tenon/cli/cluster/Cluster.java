package io.tenon.cli.cluster;

import io.tenon.cli.sandbox.ConfigurationFiles;
import io.tenon.cli.sandbox.Installation;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.oozie.Site;
import io.tenon.jobs.catalog.MetastoreSettings;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.step.StepCall;
import io.tenon.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.client.api.YarnClient;

/**
 * A cluster, as the {@code tenon} command reaches it.
 *
 * @param name what follows {@code --cluster}
 * @param warehouse where tables go unless {@code --warehouse} says otherwise
 * @param applications the folder that pipelines are deployed to
 * @param properties Hadoop settings for every step
 * @param stepProperties Hadoop settings by {@code STEP} or {@code PIPELINE/STEP}
 * @param java the release of Java on the cluster's nodes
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
    Map<String, Map<String, String>> stepProperties,
    int java,
    Configuration configuration) {
  static final String SANDBOX = "sandbox";
  static final List<String> HADOOP_SITES = List.of("core", "hdfs", "yarn", "mapred");
  static final int JAVA = 17;

  /** What a client needs of {@code hbase-site.xml}, which a launcher's node may not have. */
  private static final String HBASE_CLIENT_KEYS =
      "hbase\\.zookeeper\\.(quorum|property\\.clientPort)|zookeeper\\.znode\\.parent"
          + "|hbase\\.(security\\.authentication|rpc\\.protection|masters|client\\.registry\\.impl)"
          + "|hbase\\.(master|regionserver)\\.kerberos\\.principal"
          + "|hbase\\.client\\.(bootstrap\\.servers|zookeeper\\.quorum|zookeeper\\.property\\.clientPort)"
          + "|hbase\\.(client\\.netty\\.tls|rpc\\.tls|zookeeper\\.property\\.(ssl|client))\\.[\\w.]+(?<![pP]assword|[pP]asswordPath)"
          + "|hbase\\.zookeeper\\.property\\.clientCnxnSocket";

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
        Map.of(),
        JAVA,
        configuration);
  }

  /** Whether HBase wants a token, which Oozie must then fetch for each step that reaches it. */
  public boolean securesHBase() {
    return configuration
        .getTrimmed("hbase.security.authentication", "")
        .equalsIgnoreCase("kerberos");
  }

  /** For questions that should fail in seconds, where Hadoop would try for many minutes. */
  public Configuration impatientConfiguration() {
    Configuration impatient = new Configuration(configuration);
    impatient.setInt("ipc.client.connect.max.retries", 1);
    impatient.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    impatient.setInt("dfs.client.failover.max.attempts", 4);
    impatient.setInt("yarn.client.failover-max-attempts", 4);
    impatient.setInt("yarn.resourcemanager.connect.max-wait.ms", 2000);
    impatient.setInt("yarn.resourcemanager.connect.retry-interval.ms", 1000);
    impatient.setBoolean("yarn.timeline-service.enabled", false);
    return impatient;
  }

  /** A started client, which the caller closes. */
  public YarnClient yarn() {
    Configuration settings = impatientConfiguration();
    settings.set("yarn.resourcemanager.address", resourceManager);
    YarnClient yarn = YarnClient.createYarnClient();
    yarn.init(settings);
    yarn.start();
    return yarn;
  }

  /** The jars that {@code pipeline} needs here, by their path in its application. */
  Map<String, Path> jars(Pipeline pipeline) {
    return Installation.jars(pipeline, jar());
  }

  /** The jobs jar that this cluster's Java can run. */
  private Path jar() {
    Path jar = Installation.clusterJar();
    if (java >= JAVA) {
      return jar;
    }
    Path older = jar.resolveSibling("tenon-jobs-java8.jar");
    if (!Files.exists(older)) {
      throw new RunFailedException(
          "The jar for Java "
              + java
              + " is only in the release archive. Run 'mvn package', and deploy from the unpacked archive.");
    }
    return older;
  }

  /** A warehouse as its user named it, made absolute. */
  String folder(String given) throws IOException {
    String folder = given.replaceFirst("(?<=[^/:])/+$", "");
    if (folder.startsWith("/") || folder.contains(":/")) {
      return folder;
    }
    if (!isSandbox()) {
      throw new WrongCallException(
          "--warehouse '"
              + given
              + "' is relative. With --cluster FILE, give its whole path on the cluster.");
    }
    return new org.apache.hadoop.fs.Path(home(), folder).toString();
  }

  /** {@code rerun} is the command that failures name. */
  Site site(
      Pipeline pipeline, String tables, String application, String rerun, boolean passesOverDays) {
    Map<String, String> shared = new TreeMap<>();
    if (!isSandbox()) {
      shared.putAll(configuration.getValByRegex("^(" + HBASE_CLIENT_KEYS + ")$"));
    }
    if (pipeline.steps().stream().anyMatch(step -> !step.hiveInputs().isEmpty())) {
      shared.putAll(MetastoreSettings.of(configuration).values());
    }
    shared.putAll(properties);
    shared.put(StepCall.RERUN, rerun);
    return new Site(
        nameNode,
        resourceManager,
        queue,
        application,
        tables,
        shared,
        ownProperties(pipeline),
        securesHBase(),
        isSandbox(),
        passesOverDays);
  }

  /** One file serves many pipelines, so only a step named with its pipeline must exist. */
  private Map<String, Map<String, String>> ownProperties(Pipeline pipeline) {
    String prefix = pipeline.name() + "/";
    stepProperties.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .forEach(key -> pipeline.step(key.substring(prefix.length())));
    Map<String, Map<String, String>> own = new TreeMap<>();
    for (Step step : pipeline.steps()) {
      Map<String, String> merged =
          new TreeMap<>(stepProperties.getOrDefault(step.name(), Map.of()));
      merged.putAll(stepProperties.getOrDefault(prefix + step.name(), Map.of()));
      own.put(step.name(), merged);
    }
    return own;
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
