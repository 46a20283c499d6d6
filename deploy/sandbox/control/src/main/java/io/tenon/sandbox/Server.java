package io.tenon.sandbox;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A server process, as any other process sees it. It is running while it holds {@code
 * run/NAME.lock}, and says what it has to say in {@code run/NAME.facts}. {@link ServerMain} is the
 * other side.
 */
final class Server {
  static final String PID = "pid";
  static final String READY = "ready";

  private static final Duration START_LIMIT = Duration.ofMinutes(5);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(45);

  /** A server outlives its starter, so Ctrl-C and a closed terminal must not reach it. */
  private static final String DETACH = "trap '' INT HUP; exec $(command -v setsid) \"$@\"";

  private final String name;
  private final Path folder;
  private @Nullable Process launched;

  Server(String name, Path folder) {
    this.name = name;
    this.folder = folder;
  }

  String name() {
    return name;
  }

  Path lockFile() {
    return folder.resolve("run").resolve(name + ".lock");
  }

  Path factsFile() {
    return folder.resolve("run").resolve(name + ".facts");
  }

  Path logFile() {
    return folder.resolve("logs").resolve(name + ".log");
  }

  boolean isRunning() throws IOException {
    return Latch.isHeldExclusively(lockFile());
  }

  /** What the running server has reported under this key. */
  Optional<String> fact(String key) throws IOException {
    if (!isRunning()) {
      return Optional.empty();
    }
    Properties facts = new Properties();
    try (InputStream in = Files.newInputStream(factsFile())) {
      facts.load(in);
    } catch (NoSuchFileException notYet) {
      return Optional.empty();
    }
    return Optional.ofNullable(facts.getProperty(key));
  }

  /** Runs the command in the server's folder, which is how the server learns of it. */
  void launch(ProcessBuilder java) throws IOException {
    Files.deleteIfExists(factsFile());
    Files.createDirectories(logFile().getParent());
    if (Files.exists(logFile())) {
      Path previous = logFile().resolveSibling(name + ".previous.log");
      Files.move(logFile(), previous, StandardCopyOption.REPLACE_EXISTING);
    }
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, name));
    command.addAll(java.command());
    launched =
        java.command(command)
            .directory(folder.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectOutput(Redirect.appendTo(logFile().toFile()))
            .redirectErrorStream(true)
            .start();
    await(PID);
  }

  /** Waits until the server reports this fact, and fails as soon as the server is gone. */
  String await(String key) throws IOException {
    boolean inTime = Waiting.until(() -> fact(key).isPresent() || !isAlive(), START_LIMIT);
    String fault = inTime ? "stopped while starting" : "is not ready after five minutes";
    return fact(key).orElseThrow(() -> new IOException(name + " " + fault + "; see " + logFile()));
  }

  /** Asks the server to shut down, and kills it if it takes too long. */
  void stop() throws IOException {
    process().ifPresent(ProcessHandle::destroy);
    if (!Waiting.until(() -> !isAlive(), STOP_LIMIT)) {
      kill();
    }
  }

  void kill() throws IOException {
    process().ifPresent(ProcessHandle::destroyForcibly);
    if (!Waiting.until(() -> !isAlive(), STOP_LIMIT)) {
      throw new IOException(name + " does not stop; see " + logFile());
    }
  }

  private Optional<ProcessHandle> process() throws IOException {
    return fact(PID).map(Long::parseLong).flatMap(ProcessHandle::of);
  }

  private boolean isAlive() throws IOException {
    return (launched != null && launched.isAlive()) || isRunning();
  }
}
