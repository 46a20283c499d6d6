package io.tenon.cli.doctor;

import static io.tenon.cli.doctor.Findings.expect;
import static java.util.Objects.requireNonNull;

import io.tenon.cli.cluster.Cluster;
import io.tenon.cli.cluster.Oozie;
import io.tenon.cli.cluster.OozieSettings;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.OozieClient;
import org.jspecify.annotations.Nullable;

/** Checks of the Oozie server's version and settings. */
final class OozieChecks {
  private static final int FIRST_RELEASE = 5;

  private final Cluster cluster;
  private final Findings findings;
  private final Oozie oozie;
  private @Nullable OozieSettings settings;

  OozieChecks(Cluster cluster, Findings findings) throws IOException {
    this.cluster = cluster;
    this.findings = findings;
    oozie = new Oozie(cluster);
  }

  void check() {
    if (!findings.require(
        "oozie", "correct the address under oozie, or start the server.", this::server)) {
      return;
    }
    findings.advise(
        "oozie version",
        "none is certain to be needed, but try a day with 'tenon run' first.",
        this::version);
    findings.require(
        "share lib", "have an administrator run 'oozie-setup.sh sharelib create'.", this::shareLib);
    if (findings.advise(
        "settings", "ask an administrator to run this check.", this::readSettings)) {
      findings.require("time zone", "have oozie.processing.timezone set to UTC.", this::zone);
      findings.require(
          "addresses",
          "write name-node and resource-manager as Oozie's list has them.",
          this::addresses);
      findings.require(
          "file systems",
          "ask for that, or keep the applications on HDFS.",
          () -> fileSystem(cluster.applications()));
      findings.advise(
          "ready flags",
          "ask for that, if a scheduled pipeline is to wait for a table or a flag there.",
          () -> fileSystem(cluster.warehouse()));
      findings.advise(
          "deadlines",
          "none is needed for mail. To see deadlines in Oozie and Hue, have its SLAService turned on.",
          this::deadlines);
      findings.advise(
          "java", "set java in the cluster file to the release that YARN's nodes run.", this::java);
      if (cluster.securesHBase()) {
        findings.require(
            "hbase token",
            "have hbase=org.apache.oozie.action.hadoop.HbaseCredentials added to that setting.",
            this::hbaseCredential);
      }
    }
  }

  private String server() {
    oozie.check();
    OozieClient.SYSTEM_MODE mode = oozie.call("give its mode", OozieClient::getSystemMode);
    expect(
        mode == OozieClient.SYSTEM_MODE.NORMAL,
        "Oozie is in the mode " + mode + ", and takes no jobs.");
    return cluster.oozie();
  }

  private String version() {
    String build = oozie.call("give its version", OozieClient::getServerBuildVersion);
    Matcher release = Pattern.compile("(\\d+)\\.\\d+\\.\\d+").matcher(build);
    expect(release.find(), "Oozie gives its version as " + build + ".");
    expect(
        Integer.parseInt(release.group(1)) >= FIRST_RELEASE,
        "Oozie is " + release.group() + ", and Tenon is made for Oozie 5.");
    return release.group();
  }

  private String shareLib() {
    String listed = oozie.call("list its share lib", client -> client.listShareLib("oozie"));
    expect(listed.contains(".jar"), "The share lib has no jar for Oozie's launcher.");
    return "has the launcher";
  }

  private String readSettings() {
    settings = OozieSettings.read(oozie);
    return "can be read";
  }

  private String zone() {
    String zone = setting("oozie.processing.timezone");
    expect(
        zone.equals("UTC"),
        "Oozie takes times in " + zone + ", and Tenon's coordinators give them in UTC.");
    return zone;
  }

  private String addresses() {
    expectListed("nameNode", URI.create(cluster.nameNode()).getAuthority());
    expectListed("jobTracker", cluster.resourceManager());
    return "Oozie accepts the name node and the resource manager";
  }

  private String fileSystem(String path) {
    for (String folder : List.of(cluster.nameNode(), path)) {
      Optional.ofNullable(new Path(folder).toUri().getScheme())
          .ifPresent(requireNonNull(settings)::requireFileSystem);
    }
    return "Oozie can look at " + path;
  }

  private String deadlines() {
    expect(
        requireNonNull(settings).tracksDeadlines(),
        "Oozie has no SLA service, so a pipeline's deadline needs a mail-to.");
    return "Oozie tracks them";
  }

  private void expectListed(String kind, String address) {
    String listed = setting("oozie.service.HadoopAccessorService." + kind + ".whitelist");
    expect(
        listed.isEmpty()
            || Pattern.compile("\\s*,\\s*")
                .splitAsStream(listed)
                .anyMatch(address::equalsIgnoreCase),
        "Oozie accepts only " + listed + ", and not " + address + ".");
  }

  /** No service tells which Java a node runs. Oozie's own is nearly always the same. */
  private String java() {
    String version =
        oozie
            .call("give its Java", OozieClient::getJavaSystemProperties)
            .getOrDefault("java.specification.version", "");
    int release = Integer.parseInt(version.replaceFirst("^1\\.", ""));
    expect(
        release >= cluster.java(),
        "Oozie runs on Java "
            + release
            + ", and the jar would be the one for Java "
            + cluster.java()
            + ".");
    return "Oozie runs on Java " + release;
  }

  private String hbaseCredential() {
    String key = "oozie.credentials.credentialclasses";
    expect(
        Pattern.compile("(^|,)\\s*hbase\\s*=").matcher(setting(key)).find(),
        key + " has no type hbase.");
    return "Oozie can fetch one";
  }

  private String setting(String key) {
    return requireNonNull(settings).get(key);
  }
}
