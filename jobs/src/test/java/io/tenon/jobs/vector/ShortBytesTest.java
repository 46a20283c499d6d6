package io.tenon.jobs.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One task may get a column encoded from one file and flat from the next, and groups both. */
class ShortBytesTest {
  @Test
  void aValueHasOneCodeInEitherForm() throws IOException {
    TestTable table =
        TestTable.of(
            "a long, b int?, c ?long, d string, e string?",
            new Object[] {
              0L,
              null,
              null,
              "",
              null,
              -1L,
              0,
              1L << 40,
              "a",
              "",
              Long.MIN_VALUE,
              -65,
              64L,
              "sixsix",
              "\0",
              1L << 47,
              Integer.MAX_VALUE,
              1L << 41,
              "seven77",
              "五五"
            });
    RowBuffer buffer = new RowBuffer(table.schema());
    for (List<Object> row : table.rows()) {
      buffer.buffer().write(table.bytes(row));
      buffer.endRow();
    }
    Batch batch = buffer.drain();

    for (int column = 0; column < batch.width(); column++) {
      Vector flat = batch.column(column).flat(batch.rows(), batch.count());
      assertThat(flat).isInstanceOf(FlatVector.class);
      assertThat(codes(flat, batch)).isEqualTo(codes(batch.column(column), batch));
      assertThat(codes(flat, batch)[0]).isNotZero();
    }
  }

  private static long[] codes(Vector column, Batch batch) {
    long[] codes = new long[batch.count()];
    Arrays.fill(codes, 1);
    column.appendShortBytes(batch.rows(), batch.count(), codes);
    return codes;
  }
}
