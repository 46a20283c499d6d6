package io.tenon.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Figures from {@code /proc}. Those of a process that has gone are zero. */
public final class Proc {
  private static final double TICKS_PER_SECOND = 100;
  private static final int USER_TICKS = 11;
  private static final int CHILDREN_USER_TICKS = 13;

  private Proc() {}

  public static String hardware() {
    return String.format(
        "%d cores of %s, %.0f GB of memory, %s %s, Java %s",
        Runtime.getRuntime().availableProcessors(),
        entry("cpuinfo", "model name").orElse(System.getProperty("os.arch")),
        megabytes("meminfo", "MemTotal") / 1024,
        System.getProperty("os.name"),
        System.getProperty("os.version"),
        System.getProperty("java.version"));
  }

  /** User and system time of all the process's threads. */
  static double ownSeconds(ProcessHandle process) {
    return seconds(process, USER_TICKS);
  }

  /** The time of its descendants that have ended and been waited for. */
  static double childrenSeconds(ProcessHandle process) {
    return seconds(process, CHILDREN_USER_TICKS);
  }

  static double peakMegabytes(ProcessHandle process) {
    return megabytes(process.pid() + "/status", "VmHWM");
  }

  private static double seconds(ProcessHandle process, int field) {
    return read(process.pid() + "/stat")
        .map(stat -> stat.substring(stat.lastIndexOf(')') + 2).split(" "))
        .map(ticks -> Long.parseLong(ticks[field]) + Long.parseLong(ticks[field + 1]))
        .map(ticks -> ticks / TICKS_PER_SECOND)
        .orElse(0.0);
  }

  private static double megabytes(String file, String name) {
    return entry(file, name)
        .map(size -> Double.parseDouble(size.replace("kB", "")) / 1024)
        .orElse(0.0);
  }

  private static Optional<String> entry(String file, String name) {
    Pattern line = Pattern.compile("^" + name + "\\s*:\\s*(.*)", Pattern.MULTILINE);
    return read(file)
        .flatMap(text -> line.matcher(text).results().findFirst())
        .map(m -> m.group(1));
  }

  private static Optional<String> read(String file) {
    try {
      return Optional.of(Files.readString(Path.of("/proc", file)));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
