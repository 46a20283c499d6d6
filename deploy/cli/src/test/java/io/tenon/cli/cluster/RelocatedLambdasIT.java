package io.tenon.cli.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/**
 * Tasks get their work as serialized lambdas. Java finds one again by comparing its signature with
 * a string, which relocation leaves as it was. So a lambda that captures one of Avro's classes
 * works in every local run, and fails on every cluster.
 */
class RelocatedLambdasIT {
  private static final Pattern LIBRARY_TYPE =
      Pattern.compile(
          "[(;\\[)BCDFIJSZ]L(?!java/|io/tenon/|org/apache/hadoop/|org/jspecify/)(\\w+/)+\\w+;");

  @Test
  void noSerializableLambdaNamesALibrarysClassByItsOldName() throws IOException {
    Path path = TenonProcess.home().resolve("cluster/tenon-jobs.jar");
    Map<String, List<String>> oldNames = new TreeMap<>();
    try (ZipFile jar = new ZipFile(path.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith("io/tenon/jobs/")) {
          String bytes = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
          if (bytes.contains("$deserializeLambda$")) {
            oldNames.put(
                entry.getName(),
                LIBRARY_TYPE.matcher(bytes).results().map(MatchResult::group).toList());
          }
        }
      }
    }
    assertThat(oldNames)
        .isNotEmpty()
        .allSatisfy((name, types) -> assertThat(types).as(name).isEmpty());
  }
}
