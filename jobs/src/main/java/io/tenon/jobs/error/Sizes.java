package io.tenon.jobs.error;

import java.util.List;
import java.util.Locale;

/** Words a number of bytes for a message. */
public final class Sizes {
  private static final List<String> UNITS = List.of("KB", "MB", "GB", "TB");

  private Sizes() {}

  public static String show(long bytes) {
    if (bytes < 1024) {
      return bytes + " bytes";
    }
    int power = Math.min(UNITS.size(), (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10);
    return String.format(
        Locale.ROOT,
        "%.1f %s",
        (double) bytes / (double) (1L << (10 * power)),
        UNITS.get(power - 1));
  }
}
