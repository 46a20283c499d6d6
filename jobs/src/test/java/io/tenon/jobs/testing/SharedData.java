package io.tenon.jobs.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public data sets that lie beside the clone, and are read in place. */
public final class SharedData {
  private SharedData() {}

  /** A file or folder under {@code ../shared/data}. The calling test is skipped if it is absent. */
  public static Path path(String name) {
    Path path = Path.of(System.getProperty("tenon.root"), "..", "shared", "data", name).normalize();
    if (!Files.exists(path)) {
      System.err.println("Skipped: " + path + " is absent");
    }
    assumeTrue(Files.exists(path), path + " is absent");
    return path;
  }
}
