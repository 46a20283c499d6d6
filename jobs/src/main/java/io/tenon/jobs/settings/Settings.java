package io.tenon.jobs.settings;

import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.WrongCallException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every {@code tenon.*} setting, with its type and its default, as docs/settings.md lists them. The
 * static ones are properties of the JVM, and the others of a job.
 */
public final class Settings {
  /** The key of {@link #hbaseTimeout}, for messages. */
  public static final String HBASE_TIMEOUT = "tenon.hbase.timeout";

  /** The key of {@link #lockWait}, for messages. */
  public static final String LOCK_WAIT = "tenon.lock.wait";

  /** The key of {@link #logFile}, which the {@code tenon} command sets and no user does. */
  public static final String LOG_FILE = "tenon.log.file";

  /**
   * The key under which a workflow lists those of MapReduce's settings in an action that are its
   * user's. Oozie mixes the cluster's in with them.
   */
  public static final String OWN_KEYS = "tenon.step.own-keys";

  /**
   * Before one of MapReduce's settings in a workflow, to keep it from Oozie. That would also apply
   * it to the launcher.
   */
  public static final String FOR_JOBS = "tenon.for-jobs.";

  private static final String CLUSTER_JAR = "tenon.cluster.jar";
  private static final Pattern TIME = Pattern.compile("(\\d{1,9})(ms|s|m|h|d|)");
  private static final Pattern SIZE = Pattern.compile("([+-]?\\d+)([kmgtpe]?)");

  /** How rows travel from mappers to reducers. */
  public enum ShuffleKind {
    PACKED,
    SORTED
  }

  /** The settings that a user may give to a job. */
  private enum Key {
    TASK_MEMORY("tenon.task.memory-bytes", Settings::taskMemoryBytes),
    SHUFFLE("tenon.shuffle", Settings::shuffle),
    LAUNCHER_MAX("tenon.launcher.max-bytes", Settings::launcherMaxBytes),
    CHECK_DRIVER("tenon.check.driver-bytes", Settings::checkDriverBytes),
    HISTORY_SORTED("tenon.history.sorted-bytes", Settings::historySortedBytes),
    WAIT(LOCK_WAIT, Settings::lockWait),
    LOCK_LEASE("tenon.lock.lease", Settings::lockLease),
    REPLACED_GRACE("tenon.replaced.grace", Settings::replacedGrace),
    TIMEOUT(HBASE_TIMEOUT, Settings::hbaseTimeout),
    PUT_MAX("tenon.hbase.put-max-bytes", Settings::hbasePutMaxBytes),
    REGION("tenon.hbase.region-bytes", Settings::hbaseRegionBytes);

    private final String text;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a method reference, with no state.
    private final Consumer<Settings> read;

    Key(String text, Consumer<Settings> read) {
      this.text = text;
      this.read = read;
    }
  }

  private final Function<String, @Nullable String> values;

  private Settings(Function<String, @Nullable String> values) {
    this.values = values;
  }

  /** The settings of a job, given a way to look a key up, such as {@code configuration::get}. */
  public static Settings of(Function<String, @Nullable String> values) {
    return new Settings(values);
  }

  /** The keys that a user may give to a job. */
  public static List<String> keys() {
    return Stream.of(Key.values()).map(key -> key.text).toList();
  }

  /**
   * Why a property that a user gave cannot be used. Those not named {@code tenon.*} are Hadoop's.
   */
  public static Optional<String> mistakeIn(String name, String value) {
    Optional<Key> known = Stream.of(Key.values()).filter(key -> key.text.equals(name)).findFirst();
    if (known.isEmpty()) {
      return name.startsWith("tenon.")
          ? Optional.of("unknown setting '" + name + "'. " + Near.hint(name, keys(), "settings"))
          : Optional.empty();
    }
    try {
      // Hadoop has yet to expand a variable, so such a value is checked when it is read.
      known.get().read.accept(of(key -> value.contains("${") ? null : value));
      return Optional.empty();
    } catch (WrongCallException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  /** What a task may keep in memory. If empty, that follows its heap. */
  public OptionalLong taskMemoryBytes() {
    return size(Key.TASK_MEMORY);
  }

  public ShuffleKind shuffle() {
    String name = text(Key.SHUFFLE);
    return switch (name) {
      case "", "packed" -> ShuffleKind.PACKED;
      case "sorted" -> ShuffleKind.SORTED;
      default ->
          throw new WrongCallException(
              Key.SHUFFLE.text + " is packed or sorted, not '" + name + "'");
    };
  }

  /** Under Oozie, a stage with less input than this runs inside the launcher. */
  public OptionalLong launcherMaxBytes() {
    return size(Key.LAUNCHER_MAX);
  }

  /** The largest table, on disk, that the driver checks itself. */
  public long checkDriverBytes() {
    return size(Key.CHECK_DRIVER).orElse(8L << 20);
  }

  /** A history up to this size is shuffled whole, which keeps a key's versions side by side. */
  public long historySortedBytes() {
    return size(Key.HISTORY_SORTED).orElse(1L << 20);
  }

  /** How long a run waits for the live holder of its output's lock. */
  public Duration lockWait() {
    return time(Key.WAIT).orElse(Duration.ofHours(6));
  }

  /** How long a lock outlives its last heartbeat. */
  public Duration lockLease() {
    return time(Key.LOCK_LEASE).orElse(Duration.ofMinutes(5));
  }

  /** How long a replaced version is kept, at the least, for readers that began on it. */
  public Duration replacedGrace() {
    return time(Key.REPLACED_GRACE).orElse(Duration.ofDays(1));
  }

  /** How long one request to HBase may go unanswered. */
  public Duration hbaseTimeout() {
    Duration timeout = time(Key.TIMEOUT).orElse(Duration.ofMinutes(3));
    if (timeout.toSeconds() < 1 || timeout.toDays() > 0) {
      throw new WrongCallException(
          HBASE_TIMEOUT + " must be at least a second, and less than a day");
    }
    return timeout;
  }

  /** Larger input is loaded into HBase as HFiles. */
  public long hbasePutMaxBytes() {
    return size(Key.PUT_MAX).orElse(1L << 20);
  }

  /** The most that a region of a new HBase table starts with. */
  public long hbaseRegionBytes() {
    return size(Key.REGION).orElse(1L << 30);
  }

  /** The file to which this process logs, for messages. */
  public Optional<String> logFile() {
    return Optional.ofNullable(values.apply(LOG_FILE));
  }

  /** The least level that the {@code tenon} command logs, by Log4j's name for it. */
  public static String logLevel() {
    return System.getProperty("tenon.log.level", "WARN");
  }

  /** The unpacked release, which the start script names. */
  public static Optional<String> home() {
    return Optional.ofNullable(System.getProperty("tenon.home"));
  }

  /** Whether the start script found standard error to be a terminal. */
  public static boolean isTerminal() {
    return Boolean.getBoolean("tenon.terminal");
  }

  /** The jar to send to YARN, where that is not the one that this code runs from. */
  public static Optional<String> clusterJar() {
    return Optional.ofNullable(System.getProperty(CLUSTER_JAR));
  }

  public static void useClusterJar(String path) {
    System.setProperty(CLUSTER_JAR, path);
  }

  private String text(Key key) {
    return Objects.requireNonNullElse(values.apply(key.text), "").strip();
  }

  private Optional<Duration> time(Key key) {
    String text = text(key);
    if (text.isEmpty()) {
      return Optional.empty();
    }
    Matcher parts = TIME.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new WrongCallException(
          key.text + ": '" + text + "' is not a time such as 90s, 5m or 2h");
    }
    long amount = Long.parseLong(parts.group(1));
    return Optional.of(
        switch (parts.group(2)) {
          case "ms" -> Duration.ofMillis(amount);
          case "m" -> Duration.ofMinutes(amount);
          case "h" -> Duration.ofHours(amount);
          case "d" -> Duration.ofDays(amount);
          default -> Duration.ofSeconds(amount);
        });
  }

  private OptionalLong size(Key key) {
    String text = text(key);
    if (text.isEmpty()) {
      return OptionalLong.empty();
    }
    Matcher parts = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (parts.matches()) {
      int power = parts.group(2).isEmpty() ? 0 : 1 + "kmgtpe".indexOf(parts.group(2));
      BigInteger bytes = new BigInteger(parts.group(1)).shiftLeft(10 * power);
      if (bytes.bitLength() < Long.SIZE) {
        return OptionalLong.of(bytes.longValue());
      }
    }
    throw new WrongCallException(
        key.text + ": '" + text + "' is not a size such as 4096, 64m or 2g");
  }
}
