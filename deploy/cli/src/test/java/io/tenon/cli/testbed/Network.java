package io.tenon.cli.testbed;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Hosts in Linux namespaces, joined by a bridge and to nothing else. Each has its own name,
 * processes, small {@code /tmp}, and disk at {@code /mnt}. They all end with this JVM.
 */
final class Network implements AutoCloseable {
  private static final String SWITCH = "switch";
  private static final List<String> NAMESPACES = List.of("--net", "--uts", "--mount", "--pid");

  private final Path folder;
  private final Map<String, Process> hosts = new LinkedHashMap<>();

  Network(Path folder, List<String> names, Path javaHome) throws IOException {
    this.folder = folder;
    StringBuilder table = new StringBuilder("127.0.0.1 localhost\n");
    names.forEach(name -> table.append(address(names, name) + " " + name + "\n"));
    Files.writeString(folder.resolve("hosts"), table);
    boot(SWITCH, javaHome);
    shell(SWITCH, "ip link add bridge0 type bridge && ip link set bridge0 up");
    for (String name : names) {
      boot(name, javaHome);
      String cable =
          "ip link add %s netns %s type veth peer name eth0 netns %s"
              .formatted(name, pid(SWITCH), pid(name));
      TenonProcess.in(folder)
          .startProgram("nsenter", "--net", "--target", pid(SWITCH), "sh", "-c", cable)
          .finish()
          .succeeded();
      shell(SWITCH, "ip link set " + name + " master bridge0 up");
      shell(name, "ip address add " + address(names, name) + "/24 dev eth0 && ip link set eth0 up");
    }
  }

  /** Whether this user can make namespaces, and has the tools to use them. */
  static boolean isPossible() throws IOException, InterruptedException {
    String probe = "[ $(id -u) = 0 ] && command -v nsenter curl ip && unshare --net --mount true";
    return new ProcessBuilder("sh", "-c", probe).start().waitFor() == 0;
  }

  /** The words that run a command on {@code host}, in {@code directory}. */
  List<String> enter(String host, Path directory) {
    List<String> words = new ArrayList<>(List.of("nsenter", "--target", "" + pid(host)));
    words.addAll(NAMESPACES);
    words.addAll(List.of("env", "-C", directory.toString()));
    return words;
  }

  TenonProcess on(String host) {
    return TenonProcess.in(folder).through(enter(host, folder));
  }

  void shell(String host, String script) {
    on(host).startProgram("sh", "-c", script).finish().succeeded();
  }

  /** What {@code host} sees as {@code /mnt}. */
  Path disk(String host) {
    return folder.resolve("disks").resolve(host);
  }

  /** The host's packets vanish, and its processes live on. */
  void cutOff(String host) {
    shell(SWITCH, "ip link set " + host + " nomaster");
  }

  void reconnect(String host) {
    shell(SWITCH, "ip link set " + host + " master bridge0");
  }

  @Override
  public void close() throws IOException {
    for (Process host : hosts.values()) {
      host.getOutputStream().close();
    }
    hosts.values().forEach(host -> host.onExit().join());
  }

  private void boot(String name, Path javaHome) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("unshare", "--fork", "--kill-child", "--mount-proc"));
    command.addAll(NAMESPACES);
    try (InputStream script = requireNonNull(getClass().getResourceAsStream("host.sh"))) {
      command.addAll(
          List.of("bash", "-c", new String(script.readAllBytes(), StandardCharsets.UTF_8), "host"));
    }
    command.addAll(
        List.of(name, "" + folder.resolve("hosts"), "" + Files.createDirectories(disk(name))));
    command.addAll(
        List.of(System.getProperty("tenon.root"), System.getProperty("java.home"), "" + javaHome));
    Process host = new ProcessBuilder(command).redirectErrorStream(true).start();
    hosts.put(name, host);
    assertThat(host.inputReader().readLine()).isEqualTo("ready");
  }

  private long pid(String host) {
    return hosts.get(host).children().findFirst().orElseThrow().pid();
  }

  private static String address(List<String> names, String name) {
    return "10.0.0." + (names.indexOf(name) + 1);
  }
}
