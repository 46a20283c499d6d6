package io.tenon.cli.testbed;

import io.tenon.cli.testing.TenonProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** A Java, and the class paths of the servers that run on it. */
record Distribution(Path javaHome, int java, String hadoop, String hbase, String oozie) {
  private static final Path ROOT = Path.of(System.getProperty("tenon.root"));
  private static final Path SERVERS = TenonProcess.home().resolve("sandbox");

  /** The sandbox's jars, on this Java. */
  static Distribution current() {
    return new Distribution(
        Path.of(System.getProperty("java.home")),
        17,
        SERVERS + "/tenon-hadoop.jar",
        SERVERS + "/tenon-hbase.jar",
        SERVERS + "/tenon-oozie.jar");
  }

  /** The oldest Hadoop and HBase that the docs name, and an Oozie with that Hadoop's jars. */
  static Distribution oldest(Path javaHome, int java) throws IOException {
    Path hadoop = ROOT.resolve("deploy/java8/hadoop/target/lib");
    List<String> oozie = new ArrayList<>(List.of(ROOT + "/deploy/sandbox/oozie/target/classes"));
    // Its javax.el would hide the one that Oozie evaluates with.
    Stream.of(hadoop.toFile().list())
        .filter(jar -> !jar.startsWith("jsp-api"))
        .forEach(jar -> oozie.add(hadoop + "/" + jar));
    try (JarFile own = new JarFile(SERVERS.resolve("tenon-oozie.jar").toFile())) {
      Stream.of(own.getManifest().getMainAttributes().getValue("Class-Path").split(" "))
          .filter(jar -> !jar.matches("(hadoop|jetty|slf4j|websocket|tenon)-.*"))
          .forEach(jar -> oozie.add(SERVERS + "/" + jar));
    }
    return new Distribution(
        javaHome,
        java,
        hadoop + "/*",
        ROOT + "/deploy/java8/hbase/target/lib/*",
        String.join(":", oozie));
  }

  /** What servers need to run on a Java with modules. */
  List<String> options() {
    return java == 8
        ? List.of()
        : Stream.of("java.lang", "java.lang.reflect", "java.nio", "sun.nio.ch", "jdk.internal.misc")
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList();
  }
}
