package io.tenon.bench.contender;

import io.tenon.bench.measure.Metered;
import io.tenon.bench.measure.ServerMeter;
import io.tenon.bench.measure.Usage;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * Where contenders run, and what they all get.
 *
 * @param root the repository
 * @param name of this build of Tenon, for its state folder and its log
 * @param release Tenon's unpacked release
 * @param heap a size for {@code -Xmx}, in place of the default of {@code bin/tenon}
 * @param server a server whose work counts as the contender's
 */
public record Site(
    Path root,
    String name,
    Path release,
    Path data,
    Optional<String> heap,
    Optional<ProcessHandle> server) {
  public Site withHeap(String size) {
    return new Site(root, name, release, data, Optional.of(size), server);
  }

  public Site withServer(ProcessHandle process) {
    return new Site(root, name, release, data, heap, Optional.of(process));
  }

  /** The same place for a second build of Tenon. */
  public Site withBaseline(Path otherRelease) {
    return new Site(root, "baseline", otherRelease, data, heap, server);
  }

  public Path state() {
    return data.resolve("state").resolve(name);
  }

  /** The contenders' working folder. */
  public Path work() {
    return data.resolve("work");
  }

  public Path out() {
    return work().resolve("out");
  }

  public void clearWork() throws IOException {
    FileUtils.deleteDirectory(work().toFile());
    Files.createDirectories(work());
  }

  /** Runs {@code bin/tenon}. */
  public Usage tenon(List<String> arguments) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(release.resolve("bin/tenon").toString()));
    words.addAll(arguments);
    ProcessBuilder tenon = new ProcessBuilder(words);
    tenon.environment().put("TENON_STATE", state().toString());
    tenon.environment().put("JAVA_HOME", System.getProperty("java.home"));
    heap.ifPresent(
        size -> tenon.environment().merge("TENON_JAVA_OPTS", " -Xmx" + size, String::concat));
    return run(name, tenon);
  }

  /** Runs a command to its end, with its output in the log of that name. */
  public Usage run(String name, ProcessBuilder command) throws IOException, InterruptedException {
    ProcessBuilder placed = placed(name, command).redirectOutput(Redirect.appendTo(log(name)));
    return withServersWork(() -> new Metered(placed).finish());
  }

  Usage withServersWork(ServerMeter.Client client) throws IOException, InterruptedException {
    return server.isPresent() ? ServerMeter.measure(server.get(), client) : client.run();
  }

  ProcessBuilder placed(String name, ProcessBuilder command) throws IOException {
    command.environment().keySet().removeIf(key -> key.matches("(HADOOP|HBASE|SPARK)_.*"));
    return command.directory(work().toFile()).redirectError(Redirect.appendTo(log(name)));
  }

  /** A peer's JVM, with the heap limit of {@code bin/tenon} and the collector for throughput. */
  List<String> java(String classPath) {
    return new ArrayList<>(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            heap.map(size -> "-Xmx" + size).orElse("-XX:MaxRAMPercentage=50"),
            "-XX:+UseParallelGC",
            "-Djava.io.tmpdir=" + work(),
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-cp",
            classPath));
  }

  Path built(String module, String file) {
    return root.resolve("bench").resolve(module).resolve("target").resolve(file);
  }

  String libraries(String module) throws IOException {
    return Files.readString(built(module, "classpath"));
  }

  private File log(String name) throws IOException {
    return Files.createDirectories(data.resolve("logs")).resolve(name + ".log").toFile();
  }
}
