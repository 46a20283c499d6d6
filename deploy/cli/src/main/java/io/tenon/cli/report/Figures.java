package io.tenon.cli.report;

import io.tenon.jobs.table.Manifest;
import java.time.Duration;
import java.util.Locale;

/** Numbers as the page writes them. */
final class Figures {
  private Figures() {}

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  static long millis(Manifest manifest) {
    return Math.max(0, Duration.between(manifest.startedAt(), manifest.finishedAt()).toMillis());
  }

  static String time(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    if (millis < 120_000) {
      return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    }
    long minutes = Math.round(millis / 60_000.0);
    return minutes < 120 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }
}
