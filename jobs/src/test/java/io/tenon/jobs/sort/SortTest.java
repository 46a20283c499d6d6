package io.tenon.jobs.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortTest {
  @TempDir Path folder;

  @Test
  void numbersAndDatesSortByValue() throws IOException {
    assertThat(sorted(TestTable.of("v long", 64L, -1L, 1L, -70L, 0L, Long.MIN_VALUE)))
        .containsExactly("" + Long.MIN_VALUE, "-70", "-1", "0", "1", "64");
    assertThat(
            sorted(
                TestTable.of(
                    "v decimal(9/2)",
                    new BigDecimal("-0.05"),
                    new BigDecimal("-10.00"),
                    new BigDecimal("0.01"))))
        .containsExactly("-10", "-0.05", "0.01");
    assertThat(
            sorted(
                TestTable.of(
                    "v date",
                    LocalDate.EPOCH,
                    LocalDate.of(1969, 12, 31),
                    LocalDate.of(1900, 1, 1))))
        .containsExactly("1900-01-01", "1969-12-31", "1970-01-01");
  }

  @Test
  void nanComesAfterInfinityAndBeforeNull() throws IOException {
    assertThat(
            sorted(
                TestTable.of("v double?", null, Double.NaN, Double.POSITIVE_INFINITY, -2.5, -0.25)))
        .containsExactly("-2.5", "-0.25", "Infinity", "NaN", "NULL");
  }

  @Test
  void textSortsByCodePoint() throws IOException {
    assertThat(sorted(TestTable.of("v string", "\uD834\uDD1E", "\uFB01", "a", "Z")))
        .containsExactly("Z", "a", "\uFB01", "\uD834\uDD1E");
  }

  @Test
  void equalValuesShareOneGroup() throws IOException {
    TestTable table =
        TestTable.of(
            "v double?",
            0.0,
            -0.0,
            Double.NaN,
            Double.longBitsToDouble(0xFFF8000000000123L),
            null,
            null);
    assertThat(sorted(table, "--group-by", "v", "--rank", "n", "--reducers", 3))
        .containsExactlyInAnyOrder("0|1", "0|2", "NaN|1", "NaN|2", "NULL|1", "NULL|2");
  }

  @Test
  void topKeepsDistinctRowsAndBreaksTiesByTheRest() throws IOException {
    assertThat(
            sorted(
                TestTable.of(
                    "v int, colour string", 1, "tan", 1, "red", 2, "aqua", 1, "blue", 1, "white"),
                "--top",
                3))
        .containsExactly("1|blue", "1|red", "1|tan");
  }

  @ParameterizedTest
  @CsvSource({
    "--top,0,at least 1",
    "--rank,V,already has a column",
    "--group-by,w,'w'",
    "--reducers,0,--reducers"
  })
  void refusesWrongCalls(String flag, String value, String message) {
    assertThatThrownBy(() -> sorted(TestTable.of("v int", 1), flag, value))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining(message);
  }

  private List<String> sorted(TestTable table, Object... flags) throws IOException {
    Path place = Files.createTempDirectory(folder, "sort");
    new TestJobs()
        .run(
            "sort",
            "--in",
            table.write(place.resolve("in")),
            "--out",
            place.resolve("out"),
            "--order-by",
            "v",
            List.of(flags));
    return TestTable.read(place.resolve("out")).lines();
  }
}
