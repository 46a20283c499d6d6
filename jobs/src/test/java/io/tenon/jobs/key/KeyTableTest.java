package io.tenon.jobs.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.ConstantVector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
  private static final List<Long> PROBES =
      List.of(
          0L,
          1L,
          2L,
          -1L,
          -64L,
          63L,
          64L,
          128L,
          -300L,
          Long.MAX_VALUE,
          Long.MAX_VALUE - 1,
          Long.MIN_VALUE,
          Long.MIN_VALUE + 1);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0 1 1 -1 63 64 -64 128 -300 0",
        "1 2.5 2 -0.5",
        "9223372036854775807 9223372036854775806",
        "-9223372036854775807 9223372036854775807",
        "-9223372036854775808 -9223372036854775807",
        "9223372036854775808 1"
      })
  void aNumberFindsEveryEntryThatEqualsIt(String text) {
    List<BigDecimal> numbers = Stream.of(text.split(" ")).map(BigDecimal::new).toList();
    KeyTable table = KeyTable.overNumbers(entries(numbers), 1 << 10);
    BatchKeys keys =
        new BatchKeys(Columns.schema("k long"), List.of(new KeyColumn(0, false, false)));

    for (long probe : PROBES) {
      Batch batch = new Batch(1).selectFirst(1);
      batch.setColumn(0, new ConstantVector(ValueType.of(Columns.type("long")), probe));
      int[] first = new int[1];
      table.lookUp(keys, batch, new int[1], first);
      List<Integer> found = new ArrayList<>();
      for (int entry = first[0]; entry != KeyTable.NONE; entry = table.next(entry)) {
        found.add((int) table.array()[table.valueStart(entry)]);
      }

      assertThat(found)
          .as("%d", probe)
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, numbers.size())
                  .filter(i -> numbers.get(i).compareTo(BigDecimal.valueOf(probe)) == 0)
                  .boxed()
                  .toList());
    }
  }

  /** Each one's value is its place in the list. */
  private static byte[] entries(List<BigDecimal> numbers) {
    ByteSink file = new ByteSink();
    file.extend(KeyTable.HEADER);
    Words.putIntLittleEndian(file.array(), 0, numbers.size());
    for (int i = 0; i < numbers.size(); i++) {
      ByteSink key = new ByteSink();
      NumberKeys.write(numbers.get(i), key);
      KeyTable.appendEntry(file, key.array(), 0, key.length(), new byte[] {(byte) i}, 1);
    }
    return file.toByteArray();
  }
}
