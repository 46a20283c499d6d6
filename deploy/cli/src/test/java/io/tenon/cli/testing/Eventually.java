package io.tenon.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.sandbox.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for what another process brings about. The limit only ends a test that would hang. */
public final class Eventually {
  private Eventually() {}

  public static void holds(String expectation, Waiting.Condition condition) throws IOException {
    Waiting.Condition unhurried =
        () -> {
          boolean holds = condition.holds();
          // Many conditions are questions to a server, which has better things to do.
          LockSupport.parkNanos(holds ? 0 : Duration.ofMillis(700).toNanos());
          return holds;
        };
    assertThat(Waiting.until(unhurried, Duration.ofMinutes(4))).as(expectation).isTrue();
  }
}
