package io.tenon.cli.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** Reads Hadoop's {@code *-site.xml} files from places that are not on the class path. */
public final class ConfigurationFiles {
  private ConfigurationFiles() {}

  /** The file's settings override defaults, but not what was set in code or with {@code -D}. */
  public static void addTo(Configuration configuration, Path file) throws IOException {
    configuration.addResource(new org.apache.hadoop.fs.Path(file.toAbsolutePath().toUri()));
    try {
      configuration.size();
    } catch (RuntimeException unreadable) {
      throw new IOException(file + " cannot be read: " + unreadable.getMessage(), unreadable);
    }
  }
}
