package io.tenon.jobs.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueCodec;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationTest {
  @Test
  void theColumnsAreTheKeysPartsAndThenTheCells() {
    Declaration declared =
        Declaration.parse(
            "city TEXT,id bigint as bytes",
            "",
            "d:fee decimal(9, 2) as text, born = d:\"date, of birth\" date as text,");

    assertThat(Schemas.names(declared.schema())).containsExactly("city", "id", "fee", "born");
    assertThat(declared.columns().get(1).qualifier()).isEqualTo("date, of birth");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                 | ''                    | needs its row key declared
          id                 | ''                    | is not NAME TYPE
          id long            | ''                    | say how it is stored
          id lng as text     | ''                    | long
          id double as bytes | ''                    | cannot be in a row key
          a text, b text     | ''                    | --hbase-separator
          id text            | plan text             | FAMILY:QUALIFIER
          id text            | d:1st text            | Give it one
          id text            | d:ID text             | declare ID twice
          id text            | d:fee decimal as text | (DIGITS,SCALE)
          """)
  void aMistakeIsAWrongCall(String key, String columns, String message) {
    assertThatThrownBy(() -> Declaration.parse(key, "", columns))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text                  | c3a9             | é
          text                  | e9               |
          int as text           | 203538           | 58
          int as text           | 352e38           |
          int as text           | ''               |
          int as bytes          | 0000003a         | 58
          int as bytes          | 000000000000003a |
          short as bytes        | ffff             | -1
          long as bytes         | 0000003a         |
          boolean as bytes      | ff               | true
          boolean as bytes      | 07               |
          double as text        | 316533           | 1000.0
          double as text        | 313264           |
          float as text         | 31653939         |
          double as bytes       | 3ff8000000000000 | 1.5
          decimal(4,2) as text  | 312e35           | 1.50
          decimal(4,2) as text  | 312e353535       |
          decimal(4,2) as text  | 313030           |
          decimal(4,2) as bytes | 000000010f       | 1.50
          decimal(4,2) as bytes | 0f               |
          date as bytes         | ffffffff         | 1969-12-31
          timestamp as bytes    | 00000000000003e9 | 1970-01-01T00:00:01.001Z
          timestamp as bytes    | 7fffffffffffffff |
          """)
  void aCellIsReadExactlyOrNotAtAll(String declared, String cell, String expected) {
    CellType type = CellType.parse(declared, "test");
    ByteSink out = new ByteSink();

    boolean fits = new CellCodec(type).read(HexFormat.of().parseHex(cell), out);

    assertThat(fits).isEqualTo(expected != null);
    if (fits) {
      assertThat(new ValueCodec(type.schema()).read(new ByteCursor().at(out.array(), 0)))
          .hasToString(expected);
    }
  }

  @Test
  void aLeftValueFindsTheRowKeyOfAnEqualValue() {
    assertThat(rowKey("k long as bytes", 58)).contains("000000000000003a");
    assertThat(rowKey("k int as bytes", 58L)).contains("0000003a");
    assertThat(rowKey("k int as text", 58.0)).contains("3538");
    assertThat(rowKey("k int as text", new BigDecimal("58.00"))).contains("3538");
    assertThat(rowKey("k decimal(4,2) as text", 5)).contains(hex("5.00"));
    assertThat(rowKey("k date as text", LocalDate.of(2024, 5, 1))).contains(hex("2024-05-01"));
  }

  @Test
  void aLeftValueThatTheKeyCannotHoldFindsNothing() {
    assertThat(rowKey("k int as bytes", (1L << 32) + 58)).isEmpty();
    assertThat(rowKey("k short as bytes", 65_594)).isEmpty();
    assertThat(rowKey("k int as text", 58.5)).isEmpty();
    assertThat(rowKey("k long as text", Double.NaN)).isEmpty();
    assertThat(rowKey("k timestamp as bytes", Instant.ofEpochSecond(1, 1000))).isEmpty();
    assertThat(rowKey("k text", "")).isEmpty();
    assertThat(rowKey("k text", "x".repeat(40_000))).isEmpty();
  }

  @Test
  void aSeparatorInsideAPartCannotFindAnotherKeysRow() {
    assertThat(rowKey("a text, b text", "a", ",b")).contains(hex("a,,b"));
    assertThat(rowKey("a text, b text", "a,", "b")).isEmpty();
  }

  private static Optional<String> rowKey(String key, Object... values) {
    Declaration declared = Declaration.parse(key, ",", "");
    ByteSink avro = new ByteSink();
    for (int i = 0; i < values.length; i++) {
      if (!new CellCodec(declared.key().get(i).type()).admit(values[i], avro)) {
        return Optional.empty();
      }
    }
    return new OutsideKeys(declared).rowKey(avro.toByteArray()).map(HexFormat.of()::formatHex);
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }
}
