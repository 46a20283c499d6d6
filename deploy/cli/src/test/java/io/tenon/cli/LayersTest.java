package io.tenon.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the layers of docs/architecture.md apart. */
class LayersTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(place -> !place.contains("/test") && !place.contains("-tests.jar"))
          .importPackages("io.tenon");

  /** From the bottom up. A package may use only those on earlier lines. */
  private static final List<List<String>> JOB_LAYERS =
      List.of(
          List.of("error"),
          List.of("row", "fs"),
          List.of("key", "table", "print"),
          List.of("shuffle", "expr", "publish"),
          List.of("engine"),
          List.of("check"),
          List.of("job"),
          List.of("ingest", "select", "sort", "aggregate", "history", "hbase"),
          List.of("join", "step"));

  @Test
  void modulesUseOnlyThoseBelow() {
    forbid(
        "io.tenon.jobs..",
        "io.tenon.compiler..",
        "io.tenon.cli..",
        "io.tenon.sandbox..",
        "org.apache.oozie..");
    forbid("io.tenon.compiler..", "io.tenon.cli..", "io.tenon.sandbox..", "org.apache.oozie..");
    forbid("io.tenon.sandbox..", "io.tenon.jobs..", "io.tenon.compiler..", "io.tenon.cli..");
  }

  @Test
  void jobPackagesUseOnlyThoseBelow() {
    for (int layer = 0; layer < JOB_LAYERS.size(); layer++) {
      for (String name : JOB_LAYERS.get(layer)) {
        forbid(
            jobs(name),
            JOB_LAYERS.stream()
                .skip(layer)
                .flatMap(List::stream)
                .filter(other -> !other.equals(name))
                .map(LayersTest::jobs)
                .toArray(String[]::new));
      }
    }
  }

  @Test
  void rowsKeysAndExpressionsKnowNothingOfHadoop() {
    Stream.of("row", "key", "expr").forEach(name -> forbid(jobs(name), "org.apache.hadoop.."));
  }

  @Test
  void jobsReachMapReduceOnlyThroughTheEngine() {
    Stream.of("select", "sort", "aggregate", "history", "join", "check")
        .forEach(
            name ->
                forbid(
                    jobs(name),
                    "org.apache.hadoop.mapreduce..",
                    "org.apache.hadoop.mapred..",
                    "org.apache.hadoop.hbase.."));
  }

  @Test
  void compilerAndCommandPackagesHaveNoCycles() {
    slices().matching("io.tenon.compiler.(*)..").should().beFreeOfCycles().check(SOURCE);
    slices().matching("io.tenon.cli.(*)..").should().beFreeOfCycles().check(SOURCE);
  }

  private static String jobs(String name) {
    return "io.tenon.jobs." + name + "..";
  }

  private static void forbid(String user, String... used) {
    noClasses()
        .that()
        .resideInAPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(SOURCE);
  }
}
