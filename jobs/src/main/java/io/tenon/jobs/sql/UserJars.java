package io.tenon.jobs.sql;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.table.Digests;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The jars of users' functions, each known by its place and its content. A JVM that needs them
 * copies them first, so that all its rows see the jars which the manifest names.
 */
record UserJars(List<Jar> jars) implements Serializable {
  record Jar(URI uri, String digest) implements Serializable {}

  private static final Map<UserJars, ClassLoader> LOADERS = new HashMap<>();

  /** A task has no other settings at hand than those of its class path. */
  ClassLoader loader() {
    return loader(new Configuration());
  }

  ClassLoader loader(Configuration configuration) {
    synchronized (LOADERS) {
      return LOADERS.computeIfAbsent(
          this,
          all ->
              new URLClassLoader(
                  jars.stream().map(jar -> copy(jar, configuration)).toArray(URL[]::new),
                  UserJars.class.getClassLoader()));
    }
  }

  private static URL copy(Jar jar, Configuration configuration) {
    Path path = new Path(jar.uri());
    // Java itself would keep to the folder that it started with, which a launcher changes.
    File folder = new File(System.getProperty("java.io.tmpdir"));
    try (InputStream in = path.getFileSystem(configuration).open(path)) {
      File copy = Files.createTempFile(folder.toPath(), "tenon-udf-", ".jar").toFile();
      copy.deleteOnExit();
      try (OutputStream out = new FileOutputStream(copy)) {
        in.transferTo(out);
      }
      try (InputStream copied = new FileInputStream(copy)) {
        if (!Digests.of(copied).equals(jar.digest())) {
          throw new RunFailedException(
              Locations.show(path)
                  + " changed while the job ran, so nothing was published. Run again.");
        }
      }
      return copy.toURI().toURL();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
