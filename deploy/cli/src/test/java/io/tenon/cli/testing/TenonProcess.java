package io.tenon.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs the packaged {@code bin/tenon} as a user does. For integration tests. */
public final class TenonProcess {
  private static final long LIMIT_MINUTES = 15;

  private final Path folder;
  private final Map<String, String> environment;
  private final List<String> wrapper;

  /** A finished command. */
  public record Result(int exit, String out, String err) {
    /** Fails the test, showing the command's messages, unless it exited 0. */
    public Result succeeded() {
      return exited(0);
    }

    public Result exited(int expected) {
      assertThat(exit)
          .as("exit status of a command that said:%n%s%s", err, out)
          .isEqualTo(expected);
      return this;
    }

    public List<String> lines() {
      return out.lines().toList();
    }
  }

  /** A command that may still be running. The process is the JVM itself. */
  public record Running(Process process, Path outFile, Path errFile) {
    public String errSoFar() {
      return read(errFile);
    }

    public Result finish() {
      try {
        if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
          process.destroyForcibly();
          throw new AssertionError("tenon did not finish. It said:\n" + errSoFar());
        }
        Result result = new Result(process.exitValue(), read(outFile), read(errFile));
        Files.delete(outFile);
        Files.delete(errFile);
        return result;
      } catch (IOException | InterruptedException failure) {
        throw new AssertionError(failure);
      }
    }
  }

  private TenonProcess(Path folder, Map<String, String> environment, List<String> wrapper) {
    this.wrapper = wrapper;
    this.folder = folder;
    this.environment = environment;
  }

  /** Commands run in this folder. Tests share one {@code TENON_STATE} unless they set their own. */
  public static TenonProcess in(Path folder) {
    return new TenonProcess(folder, Map.of(), List.of())
        .with("TENON_STATE", home().resolveSibling("test-state").toString())
        .with("TENON_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
  }

  /** The unpacked release. */
  public static Path home() {
    return Path.of(System.getProperty("tenon.root"), "deploy/cli/target/release");
  }

  /** A copy with one more environment variable. */
  public TenonProcess with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new TenonProcess(folder, more, wrapper);
  }

  /** A copy whose commands are the last words of another, such as {@code nsenter}. */
  public TenonProcess through(List<String> command) {
    return new TenonProcess(folder, environment, command);
  }

  public Result run(Object... arguments) {
    return start(arguments).finish();
  }

  public Running start(Object... arguments) {
    return startProgram(home().resolve("bin/tenon"), arguments);
  }

  /** Starts another program in the same way. */
  public Running startProgram(Object program, Object... arguments) {
    List<String> command = new ArrayList<>(wrapper);
    command.add(program.toString());
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    try {
      Path out = Files.createTempFile("tenon", ".out");
      Path err = Files.createTempFile("tenon", ".err");
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder.environment().keySet().removeIf(name -> name.matches("(HADOOP|HBASE|OOZIE)_.*"));
      builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
      builder.environment().putAll(environment);
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      process.getOutputStream().close();
      return new Running(process, out, err);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
