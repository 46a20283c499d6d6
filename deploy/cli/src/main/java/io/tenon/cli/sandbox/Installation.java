package io.tenon.cli.sandbox;

import io.tenon.compiler.model.Pipeline;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.settings.Settings;
import io.tenon.sandbox.Sandbox;
import io.tenon.sandbox.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Where Tenon is installed, and where it keeps its files. */
public final class Installation {
  private Installation() {}

  /** The unpacked release, which {@code bin/tenon} names. */
  public static Path home() {
    String home = Settings.home().orElse(null);
    if (home == null) {
      throw new RunFailedException(
          "Cannot find Tenon's jars. Start it with bin/tenon, or set -Dtenon.home.");
    }
    return Path.of(home);
  }

  /** {@code TENON_STATE}, or its default. It exists, and other users cannot read Tenon's files. */
  public static Path state() throws IOException {
    String state = System.getenv("TENON_STATE");
    return StateFolder.close(
        state == null || state.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".local", "state", "tenon")
            : Path.of(state).toAbsolutePath());
  }

  /** The self-contained jar that runs on a cluster. */
  public static Path clusterJar() {
    return home().resolve("cluster/tenon-jobs.jar");
  }

  /** The jars that {@code pipeline} needs on a cluster, by their path in its application. */
  public static Map<String, Path> jars(Pipeline pipeline, Path jobsJar) {
    Map<String, Path> jars = new TreeMap<>(Map.of("workflow/lib/tenon-jobs.jar", jobsJar));
    pipeline
        .extraJars()
        .forEach(jar -> jars.put("workflow/lib/" + jar, clusterJar().resolveSibling(jar)));
    return jars;
  }

  public static Sandbox sandbox() throws IOException {
    return new Sandbox(state().resolve("sandbox"), serverJars());
  }

  static Path serverJars() {
    return home().resolve("sandbox");
  }
}
