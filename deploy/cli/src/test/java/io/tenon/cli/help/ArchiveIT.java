package io.tenon.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.tenon.cli.Tenon;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.compiler.model.PipelineSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked away from the clone by a user other than root. */
class ArchiveIT {
  private static final Path CLONE = Path.of(System.getProperty("tenon.root"));
  private static final String NOBODY = "65534";
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  @TempDir static Path temporary;
  private static Path desk;
  private static Path home;
  private static String version;

  @BeforeAll
  static void unpack() throws Exception {
    assumeFalse(Boolean.getBoolean("quick"), "-Dquick builds no archive");
    version = Files.readString(TenonProcess.home().resolve("VERSION")).strip();
    Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rwxr-xr-x"));
    desk = Files.createDirectory(temporary.resolve("my desk"));
    Files.setPosixFilePermissions(desk, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path archive =
        Files.copy(
            CLONE.resolve("deploy/cli/target/tenon-" + version + ".tar.gz"),
            temporary.resolve("tenon.tar.gz"));
    Files.setPosixFilePermissions(archive, PosixFilePermissions.fromString("rw-r--r--"));
    asUser("tar", "xzf", archive.toString());
    home = desk.resolve("tenon-" + version);
  }

  @Test
  void runsTelecomWithNothingOfTheClone() throws Exception {
    String tenon = home.resolve("bin/tenon").toString();
    String telecom = home.resolve("workflows/telecom").toString();
    assertThat(asUser("id", "-u").strip()).isNotEqualTo("0");

    assertThat(asUser(tenon, "run", telecom)).contains("ranked");

    assertThat(asUser(tenon, "status", telecom, "--to", "2024-06-08", "--format", "json").lines())
        .hasSize(8)
        .allMatch(line -> line.contains("\"state\":\"done\""));
    asUser(tenon, "report", telecom, "--out", "telecom.html");
    assertThat(desk.resolve("telecom.html")).content(UTF_8).contains("2024-06-08 done");
    // Each JVM, the embedded HBase's too, has logged where it found its classes.
    String loaded = asUser("sh", "-c", "cat classes-*.log | sed 's/.* source: //' | sort -u");
    assertThat(loaded).contains("lib/tenon.jar", "sandbox/hbase-server");
    assertThat(loaded.lines().filter(source -> source.contains(".jar")))
        .noneMatch(source -> source.contains(CLONE.toString()) || source.contains("/.m2/"));
  }

  @Test
  void hasItsVersionLicenceAndCompletion() throws Exception {
    assertThat(asUser(home.resolve("bin/tenon").toString(), "--version"))
        .isEqualTo("tenon " + version + "\n");
    assertThat(home.resolve("LICENSE")).content().contains("Apache License", "Version 2.0");
    assertThat(home.resolve("completion/tenon.bash"))
        .hasContent(CompletionCommand.script(Tenon.everyCommand()));
    assertThat(home.resolve("schemas/pipeline.schema.json")).hasContent(PipelineSchema.json());
  }

  @Test
  void theNoticeNamesEachBundledJarAndNoOther() throws IOException {
    List<String> named =
        Pattern.compile("\\[([^]]+)]")
            .matcher(Files.readString(home.resolve("NOTICE")))
            .results()
            .flatMap(found -> Stream.of(found.group(1).split("\\s+")))
            .map(name -> name.replace("*", ".*") + "-\\d.*")
            .toList();
    List<String> jars;
    try (Stream<Path> files = Files.walk(home)) {
      jars =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".jar") && !name.startsWith("tenon"))
              .toList();
    }

    assertThat(jars.stream().filter(jar -> named.stream().noneMatch(jar::matches)))
        .as("jars that NOTICE lacks")
        .isEmpty();
    assertThat(named.stream().filter(name -> jars.stream().noneMatch(jar -> jar.matches(name))))
        .as("names in NOTICE that match no jar")
        .isEmpty();
  }

  /** Runs with a bare environment, and returns the standard output of a command that succeeded. */
  private static String asUser(String... words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"));
    }
    command.addAll(List.of(words));
    Path out = temporary.resolve("out");
    Path err = temporary.resolve("err");
    ProcessBuilder builder = new ProcessBuilder(command).directory(desk.toFile());
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("PATH", "/usr/bin:/bin");
    environment.put("HOME", desk.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    String log = "'-Xlog:class+load:file=" + desk + "/classes-%p.log::filecount=0'";
    environment.put("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 " + log);
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(15, TimeUnit.MINUTES)).as("%s ended", command).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as("%s said:%n%s", command, Files.readString(err)).isZero();
    return Files.readString(out);
  }
}
