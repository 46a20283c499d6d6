package io.tenon.jobs.settings;

import io.tenon.jobs.error.RunFailedException;
import java.net.URL;
import java.util.Optional;

/** A large library that lies beside the jobs jar on a cluster, and goes only where it is used. */
public enum ExtraJar {
  SQL("tenon-sql.jar", "/org/apache/spark/sql/catalyst/analysis/Analyzer.class"),

  /** Known by a file that a cluster's own HBase jars lack, since those are not one whole client. */
  HBASE(
      "tenon-hbase-client.jar",
      "/META-INF/maven/org.apache.hbase/hbase-shaded-mapreduce/pom.properties");

  /** A part of a stage that tasks cannot run without one of these jars. */
  public interface User {
    ExtraJar extraJar();
  }

  private final String fileName;
  private final String resource;

  ExtraJar(String fileName, String resource) {
    this.fileName = fileName;
    this.resource = resource;
  }

  public String fileName() {
    return fileName;
  }

  /** One of the library's files, if it is on the class path. */
  public Optional<URL> location() {
    return Optional.ofNullable(ExtraJar.class.getResource(resource));
  }

  /** Fails unless the jar is at hand. The message starts with the {@code user} of it. */
  public void require(String user) {
    if (location().isEmpty()) {
      throw new RunFailedException(
          user
              + " needs "
              + fileName
              + ", from the release's cluster folder, beside Tenon's own jar.");
    }
  }
}
