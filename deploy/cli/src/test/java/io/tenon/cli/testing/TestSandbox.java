package io.tenon.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.oozie.client.OozieClient;

/** A sandbox of a test class's own, and the stock clients with which a test looks inside it. */
public final class TestSandbox implements AutoCloseable {
  private final Path folder;
  private final TenonProcess tenon;

  /** Nothing is started yet. The state folder's name is awkward on purpose. */
  public TestSandbox(Path folder) {
    this.folder = folder;
    tenon = TenonProcess.in(folder).with("TENON_STATE", state().toString());
  }

  public Path state() {
    return folder.resolve("my state, too");
  }

  public TenonProcess tenon() {
    return tenon;
  }

  /** Runs a command with {@code --cluster sandbox}. */
  public TenonProcess.Result run(Object... arguments) {
    return start(arguments).finish();
  }

  public TenonProcess.Running start(Object... arguments) {
    List<Object> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--cluster", "sandbox"));
    return tenon.start(all.toArray());
  }

  /** What {@code tenon sandbox status} prints, by the first word of each line. */
  public Map<String, String> status() {
    return tenon.run("sandbox", "status").succeeded().lines().stream()
        .map(line -> line.split(" +", 2))
        .collect(Collectors.toMap(words -> words[0], words -> words[1]));
  }

  public OozieClient oozie() {
    return new OozieClient(oozieUrl());
  }

  public FileSystem hdfs() throws IOException {
    return FileSystem.get(configuration("core", "hdfs"));
  }

  public Configuration configuration(String... sites) {
    Configuration configuration = new Configuration();
    for (String site : sites) {
      Path file = state().resolve("sandbox/conf/" + site + "-site.xml");
      configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
    }
    return configuration;
  }

  /** Everything that YARN has been asked to run since it started. */
  public List<ApplicationReport> applications() throws IOException {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(configuration("yarn"));
      yarn.start();
      return yarn.getApplications();
    } catch (YarnException failure) {
      throw new IOException(failure);
    }
  }

  /** The servers that are running, and the containers that they have started. */
  public List<ProcessHandle> processes() throws IOException {
    return new Sandbox(state().resolve("sandbox"), folder)
        .parts().stream()
            .flatMap(part -> part.pid().map(Long::parseLong).flatMap(ProcessHandle::of).stream())
            .flatMap(server -> Stream.concat(Stream.of(server), server.descendants()))
            .toList();
  }

  /** The messages that Oozie has sent. */
  public List<String> mail() throws IOException {
    List<String> messages = new ArrayList<>();
    try (Stream<Path> files = Files.list(state().resolve("sandbox/mail"))) {
      for (Path file : files.filter(file -> file.toString().endsWith(".eml")).toList()) {
        messages.add(Files.readString(file));
      }
    }
    return messages;
  }

  /** Stops it, and fails if any of its processes is left. */
  @Override
  public void close() {
    try {
      List<ProcessHandle> processes = processes();
      tenon.run("sandbox", "stop").succeeded();
      assertThat(processes).noneMatch(Processes::isRunning);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private String oozieUrl() {
    return "http://127.0.0.1:" + configuration("oozie").get("oozie.http.port") + "/oozie";
  }
}
