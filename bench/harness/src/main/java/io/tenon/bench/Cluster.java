package io.tenon.bench;

import io.tenon.bench.contender.Site;
import io.tenon.sandbox.Sandbox;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** A new sandbox for one part of the benchmark, which is removed afterwards. */
final class Cluster implements Closeable {
  /** The sandbox turns the optimizing compiler off to start containers quickly. No cluster does. */
  static final String JVM = "-Xmx768m -XX:+UseParallelGC -Djava.net.preferIPv4Stack=true";

  /** What gives each master and task those Java options. */
  static final Map<String, String> SETTINGS =
      Map.of(
          "yarn.app.mapreduce.am.command-opts", JVM,
          "mapreduce.map.java.opts", JVM,
          "mapreduce.reduce.java.opts", JVM);

  /** At the top of HDFS, the table "user" would hold the home folders. */
  private static final String TABLES = "/tables";

  private final Site site;
  private final Sandbox sandbox;
  private int outputs;

  Cluster(Site site) {
    this.site = site;
    sandbox = new Sandbox(site.state().resolve("sandbox"), site.release().resolve("sandbox"));
  }

  /** Where {@link #start} puts a table. */
  static String address(Path table) {
    return TABLES + "/" + table.getFileName();
  }

  /** Returns the site on which the work of HDFS and YARN counts as a contender's. */
  Site start(Collection<Path> tables) throws IOException, InterruptedException {
    close();
    sandbox.start(System.err::println);
    List<String> upload = new ArrayList<>(List.of("-put"));
    tables.forEach(table -> upload.add(table.toUri().toString()));
    upload.add(TABLES);
    fileSystem(List.of("-mkdir", TABLES));
    fileSystem(upload);
    return site.withServer(
        sandbox.parts().stream()
            .filter(part -> part.name().equals("hadoop"))
            .findAny()
            .flatMap(Sandbox.Part::pid)
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
            .orElseThrow(() -> new IOException("The sandbox's Hadoop has stopped")));
  }

  Path configuration() {
    return sandbox.configuration();
  }

  String newOutput() {
    return "/results/" + outputs++;
  }

  /** Copies a result to {@link Site#out}. */
  void download(String folder) throws IOException, InterruptedException {
    fileSystem(List.of("-get", folder, site.out().toUri().toString()));
  }

  @Override
  public void close() throws IOException {
    sandbox.stop();
    FileUtils.deleteDirectory(sandbox.folder().toFile());
  }

  private void fileSystem(List<String> arguments) throws IOException, InterruptedException {
    site.run("hdfs", sandbox.fileSystemClient(arguments));
  }
}
