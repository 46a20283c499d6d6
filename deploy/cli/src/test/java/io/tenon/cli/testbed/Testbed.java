package io.tenon.cli.testbed;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenon.cli.testing.Eventually;
import io.tenon.cli.testing.TenonProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/**
 * A cluster as users have one: Hadoop's, HBase's and Oozie's own daemons on separate hosts, with
 * the stock scheduler. Commands run on the host {@code edge}. Logs stay in the build folder.
 */
final class Testbed implements AutoCloseable {
  static final String EDGE = "edge";
  static final String OOZIE = "http://edge:11000/oozie";

  /** The key with which a test can make an encryption zone, on several nodes. */
  static final String KEY = "secret";

  private static final String HDFS = "org.apache.hadoop.hdfs.";
  private static final String YARN = "org.apache.hadoop.yarn.server.";

  final List<String> masters;
  final List<String> workers;
  final Network network;

  private final Path folder;
  private final Path conf;
  private final Distribution distribution;
  private final Map<String, Daemon> daemons = new LinkedHashMap<>();

  private Testbed(String name, Distribution distribution, Size size) throws IOException {
    this.distribution = distribution;
    masters = size.several ? List.of("master1", "master2") : List.of("master1");
    workers = size.several ? List.of("worker1", "worker2", "worker3") : List.of("worker1");
    folder = TenonProcess.home().resolveSibling("testbed").resolve(name);
    FileUtil.fullyDelete(folder.toFile());
    Files.createDirectories(folder.resolve("logs"));
    conf = folder.resolve("conf");
    SiteFiles.write(conf, distribution, size);
    network =
        new Network(
            folder,
            Stream.of(List.of(EDGE), masters, workers).flatMap(List::stream).toList(),
            distribution.javaHome());
  }

  static Testbed start(String name, Distribution distribution, Size size)
      throws IOException, InterruptedException {
    assumeTrue(Network.isPossible(), "Skipped: hosts need root, namespaces, nsenter, ip and curl");
    Testbed testbed = new Testbed(name, distribution, size);
    try {
      testbed.startHadoop();
      testbed.startTheRest();
      return testbed;
    } catch (IOException | RuntimeException | AssertionError failure) {
      testbed.close();
      throw failure;
    }
  }

  Path folder() {
    return folder;
  }

  /** Writes a cluster file, with {@code more} lines. */
  Path clusterFile(String name, String more) throws IOException {
    return Files.writeString(
        folder.resolve(name + ".yaml"),
        "oozie: %s\nhadoop-conf-dir: conf\nhbase-conf-dir: conf\njava: %s\n%s"
            .formatted(OOZIE, distribution.java(), more));
  }

  TenonProcess edge() {
    return network.on(EDGE);
  }

  /** Runs one of Hadoop's tools, such as {@code fs.FsShell}. */
  void tool(String name, Object... arguments) throws IOException {
    String[] words =
        Stream.concat(
                Stream.of("org.apache.hadoop." + name), Stream.of(arguments).map(Object::toString))
            .toArray(String[]::new);
    launch("tools", EDGE, distribution.hadoop(), words).awaitSuccess();
  }

  /** Marks a file or a folder for {@link #upload}. */
  void stage(Path path) throws IOException {
    Path copy = folder.resolve("staged" + path);
    if (!Files.exists(copy)) {
      Files.createDirectories(copy.getParent());
      network.shell(EDGE, "cp -r '%s' '%s'".formatted(path, copy));
    }
  }

  /** Puts all that is staged into HDFS, under the paths that it has here. */
  void upload() throws IOException {
    for (File top : folder.resolve("staged").toFile().listFiles()) {
      tool("fs.FsShell", "-put", top, "/");
    }
  }

  /** A server's answer, or a missing node if it gives none. */
  JsonNode ask(String url) throws IOException {
    return new ObjectMapper()
        .readTree(
            edge().startProgram("curl", "-sfL", "--noproxy", "*", "-m", 10, url).finish().out());
  }

  /** Such as {@code namenode} on {@code master1}. */
  Daemon daemon(String kind, String host) {
    return daemons.get(kind + "-" + host);
  }

  /** Starts each daemon that has died, as a cluster's supervisor would. */
  void revive() throws IOException {
    for (Daemon daemon : daemons.values()) {
      daemon.revive();
    }
  }

  String activeNameNode() throws IOException {
    return active(":9870/jmx?qry=Hadoop:service=NameNode,name=NameNodeStatus", "State");
  }

  String activeResourceManager() throws IOException {
    return active(":8088/ws/v1/cluster/info", "haState");
  }

  /** All that YARN has been asked to run. */
  JsonNode applications() throws IOException {
    return ask("http://" + activeResourceManager() + ":8088/ws/v1/cluster/apps").at("/apps/app");
  }

  void awaitOozie() throws IOException {
    Eventually.holds("Oozie answers", () -> ask(OOZIE + "/v2/admin/status").has("systemMode"));
  }

  /** The messages that Oozie has sent. */
  List<String> mail() throws IOException {
    List<String> messages = new ArrayList<>();
    try (Stream<Path> files = Files.list(network.disk(EDGE).resolve("mail"))) {
      for (Path file : files.filter(file -> file.toString().endsWith(".eml")).toList()) {
        messages.add(Files.readString(file));
      }
    }
    return messages;
  }

  @Override
  public void close() throws IOException {
    network.close();
  }

  private String active(String page, String field) throws IOException {
    List<String> found = new ArrayList<>();
    Eventually.holds(
        "one master is active at " + page,
        () -> {
          for (String master : masters) {
            if (ask("http://" + master + page)
                .findPath(field)
                .asText()
                .equalsIgnoreCase("active")) {
              return found.add(master);
            }
          }
          return false;
        });
    return found.get(0);
  }

  private void startHadoop() throws IOException {
    String hadoop = distribution.hadoop();
    String nameNode = HDFS + "server.namenode.NameNode";
    String failover = HDFS + "tools.DFSZKFailoverController";
    boolean several = masters.size() > 1;
    keep(
        "zookeeper",
        EDGE,
        distribution.hbase(),
        "-Dzookeeper.admin.enableServer=false",
        "org.apache.zookeeper.server.ZooKeeperServerMain",
        "2181",
        "/mnt/zookeeper");
    if (several) {
      keep("journal", EDGE, hadoop, HDFS + "qjournal.server.JournalNode");
      tool("crypto.key.KeyShell", "create", KEY);
      tool("hdfs.tools.DFSZKFailoverController", "-Ddfs.ha.namenode.id=one", "-formatZK", "-force");
    }
    launch("format", "master1", hadoop, nameNode, "-format", "-force").awaitSuccess();
    if (several) {
      network.shell(EDGE, "cp -a disks/master1/hadoop disks/master2/");
    }
    for (String master : masters) {
      keep("namenode", master, hadoop, nameNode);
      if (several) {
        keep("failover", master, hadoop, failover);
      }
      keep("resourcemanager", master, hadoop, YARN + "resourcemanager.ResourceManager");
    }
    for (String worker : workers) {
      keep("datanode", worker, hadoop, HDFS + "server.datanode.DataNode");
      keep("nodemanager", worker, hadoop, YARN + "nodemanager.NodeManager");
    }
    for (String worker : workers) {
      daemon("datanode", worker).await("uccessfully sent block report");
    }
    activeNameNode();
  }

  private void startTheRest() throws IOException {
    keep(
        "history",
        EDGE,
        distribution.hadoop(),
        "org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer");
    keep(
        "oozie",
        EDGE,
        distribution.oozie(),
        "-Doozie.home.dir=/mnt",
        "-Doozie.config.dir=" + conf,
        "io.tenon.sandbox.oozie.OozieServices");
    keep("hmaster", EDGE, distribution.hbase(), "org.apache.hadoop.hbase.master.HMaster", "start");
    for (String worker : workers) {
      keep(
          "regionserver",
          worker,
          distribution.hbase(),
          "org.apache.hadoop.hbase.regionserver.HRegionServer",
          "start");
    }
    daemon("oozie", EDGE).await("Server: Started");
    daemon("hmaster", EDGE).await("Master has completed initialization");
    for (String worker : workers) {
      daemon("nodemanager", worker).await("Registered with ResourceManager");
    }
  }

  private void keep(String kind, String host, String classPath, String... words)
      throws IOException {
    daemons.put(kind + "-" + host, launch(kind, host, classPath, words));
  }

  private Daemon launch(String kind, String host, String classPath, String... words)
      throws IOException {
    List<String> command = new ArrayList<>(network.enter(host, Path.of("/mnt")));
    command.addAll(
        List.of(distribution.javaHome() + "/bin/java", "-Xmx768m", "-cp", conf + ":" + classPath));
    command.addAll(distribution.options());
    command.addAll(List.of(words));
    ProcessBuilder java = new ProcessBuilder(command);
    java.environment().keySet().retainAll(List.of("PATH"));
    java.environment().put("LANG", "C.UTF-8");
    java.environment().put("JAVA_HOME", distribution.javaHome().toString());
    // Some thirty JVMs share this machine.
    java.environment()
        .put(
            "JAVA_TOOL_OPTIONS",
            "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms64m -Djava.net.preferIPv4Stack=true");
    return new Daemon(java, folder.resolve("logs/" + kind + "-" + host + ".log"));
  }
}
