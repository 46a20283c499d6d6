package io.tenon.bench.contender;

import io.tenon.bench.measure.Usage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What {@code hadoop jar} does: runs a driver on Hadoop's client, with a cluster's settings or
 * none.
 */
public record HadoopJar(Site site, Optional<Path> configuration) {
  public Usage textbook(List<String> arguments) throws IOException, InterruptedException {
    return run(
        "textbook",
        site.built("textbook", "textbook.jar"),
        "io.tenon.bench.textbook.Textbook",
        arguments);
  }

  public Usage tenon(List<String> arguments) throws IOException, InterruptedException {
    return run(
        "tenon",
        site.release().resolve("cluster/tenon-jobs.jar"),
        "io.tenon.jobs.JobMain",
        arguments);
  }

  private Usage run(String name, Path jar, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    String classPath =
        configuration.map(folder -> folder + File.pathSeparator).orElse("")
            + jar
            + File.pathSeparator
            + site.libraries("textbook");
    List<String> words = site.java(classPath);
    words.add(mainClass);
    words.addAll(arguments);
    return site.run(name, new ProcessBuilder(words));
  }
}
