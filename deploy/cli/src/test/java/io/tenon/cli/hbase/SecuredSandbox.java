package io.tenon.cli.hbase;

import static java.util.Objects.requireNonNull;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestHive;
import io.tenon.sandbox.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.access.AccessControlClient;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.hadoop.hbase.security.provider.SaslClientAuthenticationProviders;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.JaasKrbUtil;

/**
 * The sandbox with Kerberos on in HDFS, YARN, HBase and Oozie. Its one user has a home folder and
 * an HBase namespace, and no other rights.
 */
final class SecuredSandbox implements AutoCloseable {
  /** A secure shuffle serves only files of the job's user, and containers run as this account. */
  static final String USER = System.getProperty("user.name");

  static final String NAMESPACE = "lookups";

  /** A password in the user's {@code hbase-site.xml}. */
  static final String SECRET = "open-sesame";

  private static final String SERVICE = "hadoop/localhost";

  private final Path folder;
  private final Path overrides;
  private final Kdc kdc;
  private final TenonProcess administrator;
  private final TenonProcess user;

  /** Takes the folder of Hadoop's native library, without which YARN has no secure shuffle. */
  SecuredSandbox(Path folder, Path nativeLibrary) throws IOException, KrbException {
    this.folder = folder;
    overrides = Files.createDirectories(root().resolve("overrides"));
    kdc = new Kdc(folder.resolve("kdc"));
    Path own = folder.resolve("kdc/user.keytab");
    kdc.add(keytab(), SERVICE, "HTTP/localhost");
    kdc.add(own, USER);
    user = stranger().with("KRB5CCNAME", kdc.logIn(own, USER).toString());
    administrator =
        stranger()
            .with("KRB5CCNAME", kdc.logIn(keytab(), SERVICE).toString())
            .with("LD_LIBRARY_PATH", nativeLibrary.toString())
            // What Hive 3's client needs inside Oozie, on a Java after 8.
            .with(
                "JAVA_TOOL_OPTIONS",
                realmOption()
                    + " -Dhive.metastore.uri.selection=SEQUENTIAL --add-opens=java.base/java.net=ALL-UNNAMED");
  }

  /** Starts the servers, and writes {@code cluster.yaml}, which describes them. */
  void start() throws Throwable {
    writeOverrides();
    String oozie =
        administrator.run("sandbox", "start").succeeded().lines().stream()
            .filter(line -> line.startsWith("oozie "))
            .map(line -> line.split(" +")[1].replace("127.0.0.1", "localhost"))
            .findFirst()
            .orElseThrow();
    Files.writeString(
        folder.resolve("cluster.yaml"),
        "oozie: %s\nhadoop-conf-dir: %s\nhbase-conf-dir: %s\n"
            .formatted(oozie, sites(), hbaseSite()));
    String password =
        "<property><name>hbase.rpc.tls.keystore.password</name><value>"
            + SECRET
            + "</value></property>";
    Files.writeString(
        Files.createDirectories(hbaseSite()).resolve("hbase-site.xml"),
        Files.readString(sites().resolve("hbase-site.xml"))
            .replace("</configuration>", password + "</configuration>"));
    administrator.run("sandbox", "fs", "-mkdir", "-p", "/user/" + USER, "/tmp").succeeded();
    administrator.run("sandbox", "fs", "-chmod", "-R", "1777", "/tmp").succeeded();
    administrator.run("sandbox", "fs", "-chown", USER, "/user/" + USER).succeeded();
    grantNamespace();
  }

  /** Commands of someone who has run {@code kinit}. */
  TenonProcess user() {
    return user;
  }

  /** Commands of someone who has no ticket. */
  TenonProcess stranger() {
    return TenonProcess.in(folder)
        .with("TENON_STATE", folder.resolve("state").toString())
        .with("KRB5_CONFIG", kdc.configuration().toString())
        .with("KRB5CCNAME", folder.resolve("no-tickets").toString());
  }

  TenonProcess administrator() {
    return administrator;
  }

  /** The folder of the user's {@code hbase-site.xml}. */
  Path hbaseSite() {
    return folder.resolve("hbase-conf");
  }

  /** Starts a metastore that admits only this realm's users, and names it in the cluster file. */
  void add(TestHive hive) throws IOException, InterruptedException {
    Files.writeString(
        hive.configuration().resolve("core-site.xml"),
        Files.readString(sites().resolve("core-site.xml")).replace("fs.defaultFS", "unused"));
    hive.startMetastore(
        Map.of(
            "hive.metastore.sasl.enabled",
            "true",
            "hive.metastore.kerberos.principal",
            SERVICE + "@" + Kdc.REALM,
            "hive.metastore.kerberos.keytab.file",
            keytab().toString()),
        realmOption());
    Files.writeString(
        folder.resolve("cluster.yaml"),
        "hive-conf-dir: " + hive.configuration() + "\n",
        StandardOpenOption.APPEND);
  }

  int nameNodePort() throws IOException {
    return URI.create(new Sandbox(root(), folder).addresses().nameNode()).getPort();
  }

  Path logs() {
    return root().resolve("logs");
  }

  @Override
  public void close() throws KrbException {
    try (kdc) {
      administrator.run("sandbox", "stop").succeeded();
    }
  }

  private void writeOverrides() throws IOException {
    for (String site : List.of("core", "hdfs", "yarn", "mapred", "hbase", "oozie")) {
      String name = site + ".properties";
      try (InputStream in = requireNonNull(getClass().getResourceAsStream("secured/" + name))) {
        Files.copy(in, overrides.resolve(name));
      }
    }
    // Oozie needs HBase's client and Hive's to fetch their tokens for an action.
    Path jars = Files.createDirectories(overrides.resolve("oozie"));
    try (DirectoryStream<Path> client =
        Files.newDirectoryStream(TenonProcess.home().resolve("lib"), "{hbase,opentelemetry}-*")) {
      for (Path jar : client) {
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
    for (Path jar :
        TestHive.isInstalled()
            ? TestHive.jars(
                "(hive-(exec|metastore|standalone|hcatalog|webhcat)|libfb303|commons-lang-|log4j-(api|core)).*")
            : List.<Path>of()) {
      Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
    }
  }

  private String realmOption() {
    return "-Djava.security.krb5.conf=" + kdc.configuration();
  }

  private void grantNamespace() throws Throwable {
    Configuration site = HBaseConfiguration.create();
    site.addResource(sites().resolve("hbase-site.xml").toUri().toURL());
    UserGroupInformation service =
        UserGroupInformation.getUGIFromSubject(
            JaasKrbUtil.loginUsingKeytab(SERVICE + "@" + Kdc.REALM, keytab().toFile()));
    // HBase keeps the security mode of a JVM's first connection, which other tests make too.
    SaslClientAuthenticationProviders.reset();
    try (Connection hbase = ConnectionFactory.createConnection(site, User.create(service));
        Admin admin = hbase.getAdmin()) {
      admin.createNamespace(NamespaceDescriptor.create(NAMESPACE).build());
      AccessControlClient.grant(hbase, NAMESPACE, USER, Action.READ, Action.WRITE, Action.CREATE);
    } finally {
      SaslClientAuthenticationProviders.reset();
    }
  }

  private Path sites() {
    return root().resolve("conf");
  }

  private Path root() {
    return folder.resolve("state/sandbox");
  }

  private Path keytab() {
    return overrides.resolve("services.keytab");
  }
}
