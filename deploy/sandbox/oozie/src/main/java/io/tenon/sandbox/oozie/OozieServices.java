package io.tenon.sandbox.oozie;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URISyntaxException;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.EnumSet;
import javax.servlet.DispatcherType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.action.hadoop.LauncherAM;
import org.apache.oozie.service.ConfigurationService;
import org.apache.oozie.service.Services;
import org.apache.oozie.servlet.AuthFilter;
import org.apache.oozie.servlet.CallbackServlet;
import org.apache.oozie.servlet.HostnameFilter;
import org.apache.oozie.servlet.V1AdminServlet;
import org.apache.oozie.servlet.V1JobServlet;
import org.apache.oozie.servlet.V1JobsServlet;
import org.apache.oozie.servlet.V2AdminServlet;
import org.apache.oozie.servlet.V2JobServlet;
import org.apache.oozie.servlet.V2SLAServlet;
import org.apache.oozie.servlet.V2ValidateServlet;
import org.apache.oozie.servlet.VersionServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.FilterHolder;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;

/** Oozie's services and REST interface. Maven has no Oozie web archive, so Jetty is set up here. */
public final class OozieServices {
  private static final Path SHARE_LIB = new Path("/oozie/share/lib/lib_20210226000000/oozie");

  private OozieServices() {}

  /** For the tests, on hosts of their own. The sandbox starts {@link OozieServer} instead. */
  public static void main(String[] arguments) throws Exception {
    start();
  }

  static void start() throws Exception {
    String home = System.getProperty(Services.OOZIE_HOME_DIR);
    System.setProperty("oozie.data.dir", home + "/oozie");
    System.setProperty("oozie.instance.id", "sandbox");
    System.setProperty("derby.stream.error.file", home + "/logs/derby.log");
    installLauncher();
    new Services().init();
    Mailbox.open(Paths.get(home, "mail"), ConfigurationService.getInt("oozie.email.smtp.port"));
    web().start();
  }

  private static Server web() {
    Server jetty =
        new Server(
            new InetSocketAddress(
                ConfigurationService.get("oozie.http.hostname"),
                ConfigurationService.getInt("oozie.http.port")));
    ServletContextHandler oozie = new ServletContextHandler(jetty, "/oozie");
    EnumSet<DispatcherType> requests = EnumSet.of(DispatcherType.REQUEST);
    oozie.addFilter(HostnameFilter.class, "/*", requests);
    FilterHolder authentication = new FilterHolder(new AuthFilter());
    for (String guarded : Arrays.asList("/versions", "/v1/*", "/v2/*")) {
      oozie.addFilter(authentication, guarded, requests);
    }
    oozie.addServlet(VersionServlet.class, "/versions");
    oozie.addServlet(CallbackServlet.class, "/callback/*");
    ServletHolder jobs = new ServletHolder(V1JobsServlet.class);
    oozie.addServlet(jobs, "/v1/jobs");
    oozie.addServlet(jobs, "/v2/jobs");
    oozie.addServlet(V1AdminServlet.class, "/v1/admin/*");
    oozie.addServlet(V1JobServlet.class, "/v1/job/*");
    oozie.addServlet(V2AdminServlet.class, "/v2/admin/*");
    oozie.addServlet(V2JobServlet.class, "/v2/job/*");
    oozie.addServlet(V2SLAServlet.class, "/v2/sla/*");
    oozie.addServlet(V2ValidateServlet.class, "/v2/validate/*");
    return jetty;
  }

  /** Of Oozie's shared libraries, a Java action needs only the launcher's own jar. */
  private static void installLauncher() throws IOException, URISyntaxException {
    Path jar =
        new Path(LauncherAM.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (FileSystem hdfs = FileSystem.newInstance(new Configuration())) {
      Path installed = new Path(SHARE_LIB, jar.getName());
      // YARN refuses to start a waiting launcher whose jar has been written again.
      if (!hdfs.exists(installed)) {
        Path draft = new Path(SHARE_LIB.getParent().getParent().getParent(), jar.getName());
        hdfs.copyFromLocalFile(jar, draft);
        hdfs.mkdirs(SHARE_LIB);
        hdfs.rename(draft, installed);
      }
      hdfs.mkdirs(hdfs.getHomeDirectory());
    }
  }
}
