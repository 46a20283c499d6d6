package io.tenon.cli.testbed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One server on one host, which can be killed and started again. */
final class Daemon {
  private final ProcessBuilder command;
  private final Path log;
  private Process process;

  Daemon(ProcessBuilder command, Path log) throws IOException {
    this.log = log;
    this.command =
        command
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    process = this.command.start();
  }

  /** Waits until its log has this text. */
  void await(String text) throws IOException {
    Eventually.holds(log + " says " + text, () -> !process.isAlive() || hasSaid(text));
    assertThat(hasSaid(text)).as(log + " says " + text).isTrue();
  }

  /** For a command that ends. */
  void awaitSuccess() {
    assertThat(process.onExit().join().exitValue()).as("the status in " + log).isZero();
  }

  /** As {@code kill -9}. Containers that it has started live on. */
  void kill() {
    process.children().forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  void revive() throws IOException {
    if (!process.isAlive()) {
      process = command.start();
    }
  }

  private boolean hasSaid(String text) throws IOException {
    return Files.readString(log, ISO_8859_1).contains(text);
  }
}
