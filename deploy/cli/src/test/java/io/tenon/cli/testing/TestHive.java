package io.tenon.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tenon.jobs.testing.Texts;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Hive's own metastore and HiveServer2, as two processes on the Java that {@code JAVA8_HOME} names.
 */
public final class TestHive implements AutoCloseable {
  private static final String JAVA8 = System.getenv("JAVA8_HOME");
  private static final Path MODULE =
      Path.of(System.getProperty("tenon.root"), "deploy/java8/hive/target");

  private final Path folder;
  private final String zone;
  private final int metastorePort = freePort();
  private final int serverPort = freePort();
  private final List<Process> servers = new ArrayList<>();
  private Driver driver;
  private Connection connection;

  /** Nothing is started yet. The servers' clock is in {@code zone}. */
  public TestHive(Path folder, String zone) throws IOException {
    if (!isInstalled()) {
      System.err.println("Skipped: JAVA8_HOME is not set");
    }
    assumeTrue(isInstalled(), "JAVA8_HOME is not set");
    this.folder = Files.createDirectories(folder);
    this.zone = zone;
  }

  /**
   * The jars of Hive and of its Hadoop whose names match. Hive's come first, for their newer Guava.
   */
  public static List<Path> jars(String pattern) throws IOException {
    try (Stream<Path> all = Files.list(MODULE.resolve("lib"))) {
      return all.filter(jar -> jar.getFileName().toString().matches(pattern))
          .sorted(
              Comparator.comparing((Path jar) -> !jar.getFileName().toString().startsWith("hive-"))
                  .thenComparing(Comparator.naturalOrder()))
          .toList();
    }
  }

  public static boolean isInstalled() {
    return JAVA8 != null;
  }

  public TestHive start() throws Exception {
    startMetastore(Map.of());
    launch("org.apache.hive.service.server.HiveServer2", serverPort);
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars(".*")) {
      urls.add(jar.toUri().toURL());
    }
    ClassLoader client =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    driver =
        (Driver) client.loadClass("org.apache.hive.jdbc.HiveDriver").getConstructor().newInstance();
    connection = connect();
    return this;
  }

  /**
   * Starts the metastore alone, with {@code more} settings. It has the tables of any earlier start.
   */
  public void startMetastore(Map<String, String> more, String... javaOptions)
      throws IOException, InterruptedException {
    Configuration site = new Configuration(false);
    site.set("hive.metastore.uris", metastoreUri());
    site.set("hive.metastore.port", String.valueOf(metastorePort));
    site.set("hive.metastore.warehouse.dir", folder.resolve("warehouse").toUri().toString());
    site.set("hive.metastore.schema.verification", "false");
    site.set("hive.metastore.event.db.notification.api.auth", "false");
    site.set("datanucleus.schema.autoCreateAll", "true");
    site.set(
        "javax.jdo.option.ConnectionURL",
        "jdbc:derby:" + folder.resolve("metastore") + ";create=true");
    site.set("hive.server2.thrift.bind.host", "127.0.0.1");
    site.set("hive.server2.thrift.port", String.valueOf(serverPort));
    site.set("hive.server2.webui.port", "0");
    site.set("hive.server2.enable.doAs", "false");
    site.set("hive.server2.logging.operation.enabled", "false");
    site.set("hive.notification.event.poll.interval", "0s");
    site.set("hive.stats.autogather", "false");
    site.set("hive.stats.column.autogather", "false");
    site.set("hive.exec.dynamic.partition.mode", "nonstrict");
    site.set("hive.exec.submit.local.task.via.child", "false");
    site.set("hive.fetch.task.conversion.threshold", "-1");
    for (String key :
        List.of(
            "hive.exec.scratchdir",
            "hive.exec.local.scratchdir",
            "hive.downloaded.resources.dir",
            "hive.querylog.location",
            "hive.query.results.cache.directory",
            "hadoop.tmp.dir",
            "mapreduce.jobtracker.staging.root.dir")) {
      site.set(key, folder.resolve(key).toString());
    }
    more.forEach(site::set);
    try (OutputStream out =
        Files.newOutputStream(Files.createDirectories(configuration()).resolve("hive-site.xml"))) {
      site.writeXml(out);
    }
    Files.writeString(
        configuration().resolve("log4j2.properties"),
        "appender.out.type=Console\nappender.out.name=out\nrootLogger.level=warn\nrootLogger.appenderRef.out.ref=out\n");
    launch("io.tenon.hive.Metastore", metastorePort, javaOptions);
  }

  /** The folder of {@code hive-site.xml}. */
  public Path configuration() {
    return folder.resolve("conf");
  }

  public String metastoreUri() {
    return "thrift://localhost:" + metastorePort;
  }

  public String jdbcUrl() {
    return "jdbc:hive2://127.0.0.1:" + serverPort + "/default";
  }

  /** Runs statements that each end their line with a semicolon. */
  public void run(String script) throws SQLException {
    for (String statement : script.replaceAll("(?m)^--.*\n", "").split(";(\n|$)")) {
      if (!statement.isBlank()) {
        rows(statement);
      }
    }
  }

  /**
   * The same in a session of its own, as {@code beeline -f} and Oozie run a file. After an INSERT,
   * a session of Hive 3.1 forgets each {@code SET metaconf:} at once.
   */
  public void runFile(String script) throws SQLException {
    Connection shared = connection;
    try (Connection own = connect()) {
      connection = own;
      run(script);
    } finally {
      connection = shared;
    }
  }

  /** Each row's values as Hive shows them, with bars between them. */
  public List<String> rows(String query) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      for (ResultSet rows = statement.execute(query) ? statement.getResultSet() : null;
          rows != null && rows.next(); ) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          row.add(rows.getObject(column));
        }
        lines.add(Texts.line(row));
      }
    } catch (SQLException e) {
      throw new SQLException(query + "\nHiveServer2 logged:\n" + logOfServer(), e);
    }
    return lines;
  }

  /** Stops the servers. */
  @Override
  public void close() {
    for (Process server : servers) {
      server.destroyForcibly().onExit().join();
    }
    servers.clear();
  }

  private Connection connect() throws SQLException {
    Properties user = new Properties();
    user.setProperty("user", System.getProperty("user.name"));
    return driver.connect(jdbcUrl(), user);
  }

  private String logOfServer() {
    try {
      return Files.readString(folder.resolve(serverPort + ".log")).replaceAll("\tat .*\n", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void launch(String mainClass, int port, String... javaOptions)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                JAVA8 + "/bin/java",
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.net.preferIPv4Stack=true",
                "-Dfile.encoding=UTF-8",
                "-Duser.timezone=" + zone,
                "-Djava.io.tmpdir=" + folder));
    command.addAll(List.of(javaOptions));
    command.addAll(
        List.of(
            "-cp",
            Stream.concat(
                    Stream.of(configuration(), MODULE.resolve("classes")), jars(".*").stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)),
            "io.tenon.hive.OnLoopback",
            mainClass));
    Path log = folder.resolve(port + ".log");
    Process server =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    servers.add(server);
    for (int tries = 0; !isListening(port); tries++) {
      assertThat(server.isAlive() && tries < 300)
          .as("%s starts. It said:%n%s", mainClass, Files.readString(log))
          .isTrue();
      Thread.sleep(200);
    }
  }

  private static boolean isListening(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }
}
