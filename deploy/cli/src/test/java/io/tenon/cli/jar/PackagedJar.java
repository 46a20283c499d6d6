package io.tenon.cli.jar;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.JobMain;
import io.tenon.jobs.settings.ExtraJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a packaged jobs jar as {@code hadoop jar} does: last on a cluster's class path. */
record PackagedJar(Path javaHome, List<Path> cluster, Path jar, Path folder) {
  /**
   * The jar for Java 17, beside nothing but Hadoop's client and the given configuration folders.
   */
  static PackagedJar current(Path folder, Path... configuration) throws IOException {
    List<Path> cluster = new ArrayList<>(List.of(configuration));
    cluster.addAll(
        jars(
            TenonProcess.home().resolve("lib"),
            "(hadoop-client|slf4j|reload4j|commons-logging).*"));
    return new PackagedJar(
        Path.of(System.getProperty("java.home")),
        cluster,
        TenonProcess.home().resolve("cluster/tenon-jobs.jar"),
        folder);
  }

  PackagedJar with(ExtraJar extra) {
    List<Path> more = new ArrayList<>(cluster);
    more.add(TenonProcess.home().resolve("cluster").resolve(extra.fileName()));
    return new PackagedJar(javaHome, more, jar, folder);
  }

  static List<Path> jars(Path folder, String pattern) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).sorted().toList();
    }
  }

  TenonProcess.Result run(Object... words) throws IOException {
    return start(List.of(), words).finish();
  }

  /** A list among the words stands for its items. */
  TenonProcess.Running start(List<String> javaOptions, Object... words) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin/java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"));
    command.addAll(javaOptions);
    command.add("-cp");
    command.add(
        Stream.concat(cluster.stream(), Stream.of(jar))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator)));
    command.add(JobMain.class.getName());
    Stream.of(words)
        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
        .forEach(word -> command.add(word.toString()));
    Path out = Files.createTempFile(folder, "job", ".out");
    Path err = Files.createTempFile(folder, "job", ".err");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    return new TenonProcess.Running(
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
  }
}
