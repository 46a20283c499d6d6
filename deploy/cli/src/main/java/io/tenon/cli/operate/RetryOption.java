package io.tenon.cli.operate;

import io.tenon.jobs.error.WrongCallException;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code --retries} flag of the coordinators. */
final class RetryOption {
  /** Oozie's own limit. */
  private static final int MOST = 3;

  @Option(
      names = "--retries",
      paramLabel = "N",
      description = "How often a failed step is tried again, a minute later: 0 to 3. By default 2.")
  private int retries = 2;

  Map<String, String> properties() {
    if (retries < 0 || retries > MOST) {
      throw new WrongCallException(
          "--retries is " + retries + ", but Oozie allows 0 to " + MOST + ".");
    }
    return Map.of("retries", String.valueOf(retries));
  }
}
