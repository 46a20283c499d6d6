package io.tenon.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.cli.Tenon;
import io.tenon.jobs.job.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs commands in the test's own JVM, with their words split by a real shell. */
public final class InProcess {
  private InProcess() {}

  /** Runs a command other than a job. Its failure is thrown. */
  public static void tenon(Object... words) {
    try {
      new CommandLine.RunLast()
          .execute(
              Tenon.everyCommand()
                  .parseArgs(Stream.of(words).map(Object::toString).toArray(String[]::new)));
    } catch (CommandLine.ExecutionException failure) {
      throw Failures.explain(failure.getCause());
    }
  }

  /** The words that bash gives to {@code tenon} for this line. */
  public static List<String> words(String line) throws IOException {
    return List.of(bash("tenon() { printf '%s\\0' \"$@\"; }; " + line).split("\0"));
  }

  static String bash(String script) throws IOException {
    Process bash = new ProcessBuilder("bash").redirectErrorStream(true).start();
    try (OutputStream in = bash.getOutputStream()) {
      in.write(script.getBytes(UTF_8));
    }
    return new String(bash.getInputStream().readAllBytes(), UTF_8);
  }

  public static Path write(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
