package io.tenon.jobs.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.ByteSink;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LookupCacheTest {
  private static final int BUDGET = 100_000;
  private static final int ROW_BYTES = 1000;

  private final LookupCache cache = new LookupCache(BUDGET);

  @Test
  void itStaysWithinItsBudgetAndKeepsAKeyThatIsInUse() {
    cache.fill(cache.add(key(-1)), Matches.NONE);
    for (int key = 0; key < 5000; key++) {
      cache.fill(cache.add(key(key)), new Matches(new byte[ROW_BYTES], 1));
      assertThat(cache.find(key(-1))).extracting(entry -> entry.matches).isSameAs(Matches.NONE);
    }

    assertThat(IntStream.range(0, 5000).filter(key -> cache.find(key(key)) != null).count())
        .isBetween(1L, (long) BUDGET / ROW_BYTES);
  }

  private static ByteSink key(int number) {
    ByteSink key = new ByteSink();
    key.writeLong(number);
    return key;
  }
}
