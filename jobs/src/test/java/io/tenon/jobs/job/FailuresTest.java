package io.tenon.jobs.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;

class FailuresTest {
  private static final String STEP = "Step flights for 2013-01-31";
  private static final String RERUN = "tenon rerun flights --day 2013-01-31 --cluster sandbox";

  @Test
  void aShortCauseIsKeptWholeOnOneLine() {
    assertThat(Failures.forOozie(STEP, "a.csv, line 7:\n  bad.", RERUN))
        .isEqualTo(STEP + " failed: a.csv, line 7: bad. Rerun: " + RERUN);
  }

  @Test
  void aLongCauseKeepsItsFileLineAndWayOut() {
    String path = "hdfs://nn:8020" + "/deep".repeat(90) + "/2013-01-31/a.csv";
    String cause = path + ", line 7: '" + "𝄞".repeat(900) + "' is no number. Try --null-text.";
    String message = Failures.forOozie(STEP, cause, RERUN);
    assertThat(message)
        .hasSizeLessThanOrEqualTo(500)
        .startsWith(STEP)
        .contains("2013-01-31/a.csv, line 7", "Try --null-text.")
        .endsWith(RERUN);
    assertThat(new String(message.getBytes(UTF_8), UTF_8)).isEqualTo(message);
    assertThat(Failures.forOozie("s".repeat(600), cause, "r".repeat(600)))
        .hasSizeLessThanOrEqualTo(500);
  }

  @Test
  void aServersStackTraceIsLeftOut() {
    IOException remote =
        new IOException("Permission denied: user=a\n\tat org.example.Server.check");
    assertThat(Failures.explain(new UncheckedIOException(remote)))
        .hasMessage("Permission denied: user=a");
  }
}
