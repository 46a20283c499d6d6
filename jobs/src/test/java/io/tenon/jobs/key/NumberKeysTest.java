package io.tenon.jobs.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.ByteSink;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NumberKeysTest {
  @Test
  void aDecimalHasTheSameKeyFromItsDigitsAsFromItsValue() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      long digits = random.nextLong() >> random.nextInt(Long.SIZE);
      digits = i < 40 ? Long.MIN_VALUE + i % 2 : digits - digits % (i % 3 == 0 ? 1000 : 1);
      int scale = random.nextInt(21);
      ByteSink quick = new ByteSink();
      ByteSink exact = new ByteSink();

      NumberKeys.write(digits, scale, quick);
      NumberKeys.write(BigDecimal.valueOf(digits, scale), exact);

      assertThat(quick.toByteArray()).as("%de-%d", digits, scale).isEqualTo(exact.toByteArray());
    }
  }
}
