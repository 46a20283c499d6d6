package io.tenon.cli.testbed;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** Writes a testbed's configuration folder from the properties files beside this class. */
final class SiteFiles {
  private static final String LOGGING =
      """
      log4j.rootLogger=INFO,console
      log4j.appender.console=org.apache.log4j.ConsoleAppender
      log4j.appender.console.layout=org.apache.log4j.PatternLayout
      log4j.appender.console.layout.ConversionPattern=%d{ISO8601} %p %c{1}: %m%n
      log4j.logger.org.apache.hadoop.hdfs.server.namenode.FSNamesystem.audit=WARN
      log4j.logger.org.apache.hadoop.hdfs.server.datanode.DataNode.clienttrace=WARN
      log4j.logger.org.apache.hadoop.hdfs.StateChange=WARN
      """;

  private SiteFiles() {}

  /** On several nodes, a file that ends in {@code -several} adds to the one of its name. */
  static void write(Path conf, Distribution distribution, Size size) throws IOException {
    Files.createDirectories(conf.resolve("action-conf"));
    for (String name :
        List.of("core", "hdfs", "yarn", "mapred", "hbase", "oozie", "capacity-scheduler")) {
      Properties given = new Properties();
      for (String source : size.several ? List.of(name, name + "-several") : List.of(name)) {
        try (InputStream in = SiteFiles.class.getResourceAsStream(source + ".properties")) {
          if (in != null) {
            given.load(in);
          }
        }
      }
      Configuration site = new Configuration(false);
      for (String key : given.stringPropertyNames()) {
        site.set(
            key,
            given
                .getProperty(key)
                .replace("<<conf>>", "" + conf)
                .replace("<<folder>>", "" + conf.getParent())
                .replace("<<megabytes>>", "" + size.gigabytesOfAWorker * 1024)
                .replace("<<hadoop>>", distribution.hadoop()));
      }
      StringWriter xml = new StringWriter();
      site.writeXml(xml);
      // An installer's files do not say where a value came from.
      Files.writeString(
          conf.resolve(name + (name.contains("-") ? ".xml" : "-site.xml")),
          xml.toString().replaceAll("<source>[^<]*</source>", ""));
    }
    Files.writeString(conf.resolve("log4j.properties"), LOGGING);
    Files.writeString(conf.resolve("oozie-log4j.properties"), LOGGING);
    for (String application : List.of("hdfs", "datanode", "journal", "static")) {
      Files.createDirectories(conf.resolve("webapps").resolve(application));
    }
  }
}
