package io.tenon.jobs.publish;

import io.tenon.jobs.error.WrongCallException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/** Reads the spans of time that users may set with {@code -D}. */
public final class Settings {
  private static final String GRACE = "tenon.replaced.grace";
  private static final Duration DEFAULT_GRACE = Duration.ofHours(24);

  private Settings() {}

  /** How long a replaced version is kept, at the least, for readers that began on it. */
  public static Duration grace(Configuration configuration) {
    return duration(configuration, GRACE, DEFAULT_GRACE);
  }

  /** A value such as {@code 90s}, {@code 5m} or {@code 2h}. A bare number is seconds. */
  public static Duration duration(Configuration configuration, String key, Duration fallback) {
    String text = configuration.getTrimmed(key, "");
    if (text.isEmpty()) {
      return fallback;
    }
    if (!text.matches("(?i)\\d{1,9}(ms|s|m|h|d)?")) {
      throw new WrongCallException(key + ": '" + text + "' is not a time such as 90s, 5m or 2h");
    }
    return text.matches("\\d+")
        ? Duration.ofSeconds(Long.parseLong(text))
        : Duration.ofMillis(configuration.getTimeDuration(key, 0, TimeUnit.MILLISECONDS));
  }
}
