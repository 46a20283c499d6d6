package io.tenon.jobs.fs;

import org.apache.hadoop.conf.Configuration;

/**
 * Replaces Hadoop's local file system with one that starts no processes and writes no checksums.
 */
public final class LocalFiles {
  private LocalFiles() {}

  /** Makes {@code file:} paths use it, through {@code FileSystem} and {@code FileContext} alike. */
  public static void install(Configuration configuration) {
    configuration.set("fs.file.impl", PlainLocalFileSystem.class.getName());
    // Hadoop's cache may already hold the stock file system, and would ignore the line above.
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    configuration.set("fs.AbstractFileSystem.file.impl", PlainLocalFs.class.getName());
  }
}
