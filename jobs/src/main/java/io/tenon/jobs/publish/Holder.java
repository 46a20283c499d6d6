package io.tenon.jobs.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * The process behind an attempt, described well enough for another to tell that it has died.
 *
 * @param processSpace the boot and the namespace in which {@code pid} has its meaning
 * @param processStart tells this process from a later one with the same {@code pid}
 * @param container its YARN container, or empty
 */
public record Holder(
    String host, String processSpace, long pid, String processStart, String container) {
  /** In {@code /proc/PID/stat}, counting from the state, which follows the command's name. */
  private static final int START_FIELD = 19;

  private static final Holder SELF = identifySelf();

  static Holder self() {
    return SELF;
  }

  String describe() {
    return "process " + pid + " on " + host + (container.isEmpty() ? "" : ", " + container);
  }

  /** Whether this process ran where the present one does, and has ended. */
  boolean diedHere() {
    return host.equals(SELF.host)
        && processSpace.equals(SELF.processSpace)
        && !startOf(pid).equals(Optional.of(processStart));
  }

  private static Holder identifySelf() {
    long pid = ProcessHandle.current().pid();
    String container = Objects.requireNonNullElse(System.getenv("CONTAINER_ID"), "");
    return new Holder(hostName(), ownProcessSpace(), pid, startOf(pid).orElse(""), container);
  }

  private static String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      // The message starts with the name that could not be resolved.
      return String.valueOf(e.getMessage()).replaceFirst(":.*", "");
    }
  }

  /** Includes the user, from whom the processes of others may be hidden. */
  private static String ownProcessSpace() {
    String user = System.getProperty("user.name");
    try {
      return String.join(
          " ",
          user,
          Files.readString(Paths.get("/proc/sys/kernel/random/boot_id")).strip(),
          Files.readSymbolicLink(Paths.get("/proc/self/ns/pid")).toString());
    } catch (IOException e) {
      return user;
    }
  }

  /** Empty if no such process runs. Java would count a killed one that is not yet reaped. */
  private static Optional<String> startOf(long pid) {
    if (!Files.exists(Paths.get("/proc/self/stat"))) {
      return ProcessHandle.of(pid)
          .map(process -> process.info().startInstant().map(Instant::toString).orElse(""));
    }
    try {
      String stat = new String(Files.readAllBytes(Paths.get("/proc/" + pid + "/stat")), UTF_8);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[0].equals("Z") ? Optional.empty() : Optional.of(fields[START_FIELD]);
    } catch (IOException | IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }
}
