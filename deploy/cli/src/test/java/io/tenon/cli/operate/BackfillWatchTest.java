package io.tenon.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillWatchTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"60|0|9|''", "2|1|1|', about 1 min left'", "600|5|360|', about 12 h 0 min left'"})
  void theEstimateKeepsThePaceSoFar(long seconds, int finished, int left, String expected) {
    assertThat(BackfillWatch.estimate(Duration.ofSeconds(seconds), finished, left))
        .isEqualTo(expected);
  }
}
