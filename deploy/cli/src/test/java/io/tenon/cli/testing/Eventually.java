package io.tenon.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.sandbox.Waiting;
import java.io.IOException;
import java.time.Duration;

/** Waits for what another process brings about. The limit only ends a test that would hang. */
public final class Eventually {
  private Eventually() {}

  public static void holds(String expectation, Waiting.Condition condition) throws IOException {
    assertThat(Waiting.until(condition, Duration.ofMinutes(5))).as(expectation).isTrue();
  }
}
