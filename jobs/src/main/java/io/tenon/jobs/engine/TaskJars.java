package io.tenon.jobs.engine;

import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/** Gives a stage's containers the jobs jar, and the extra jars that they need and no others. */
final class TaskJars {
  private static final String LIBRARIES = "tmpjars";

  /** Where Oozie lists all of a workflow's jars, for the jobs that an action starts. */
  private static final List<String> INHERITED =
      List.of(MRJobConfig.CLASSPATH_FILES, MRJobConfig.CACHE_FILES);

  private TaskJars() {}

  static void ship(Configuration configuration, Set<ExtraJar> needed) throws IOException {
    add(configuration, Settings.clusterJar().orElse(ClassUtil.findContainingJar(TaskJars.class)));
    for (ExtraJar jar : ExtraJar.values()) {
      if (needed.contains(jar)) {
        add(configuration, find(jar));
      } else {
        withhold(configuration, jar);
      }
    }
  }

  /** The release's jar of that name, or else the one that this JVM has the library from. */
  private static @Nullable String find(ExtraJar extra) throws IOException {
    Optional<String> jobsJar = Settings.clusterJar();
    if (jobsJar.isPresent()) {
      return new File(new File(jobsJar.get()).getParent(), extra.fileName()).getPath();
    }
    return extra.location().orElseThrow().openConnection() instanceof JarURLConnection own
        ? own.getJarFile().getName()
        : null;
  }

  /**
   * A jar goes as a library, since a node would inflate every entry of a job's own jar in search of
   * nested ones.
   */
  private static void add(Configuration configuration, @Nullable String jar) {
    if (jar == null
        || INHERITED.stream()
            .anyMatch(key -> configuration.get(key, "").contains(new File(jar).getName()))) {
      return;
    }
    String uri = new File(jar).toURI().toASCIIString().replace(",", "%2C");
    String others = configuration.get(LIBRARIES, "");
    configuration.set(LIBRARIES, others.isEmpty() ? uri : uri + "," + others);
  }

  private static void withhold(Configuration configuration, ExtraJar jar) {
    for (String key : INHERITED) {
      Collection<String> files = configuration.getTrimmedStringCollection(key);
      if (files.removeIf(file -> file.split("#", 2)[0].endsWith("/" + jar.fileName()))) {
        configuration.setStrings(key, files.toArray(String[]::new));
      }
    }
  }
}
