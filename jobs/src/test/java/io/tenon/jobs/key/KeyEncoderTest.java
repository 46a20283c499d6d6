package io.tenon.jobs.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.testing.Texts;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

/** Keys order as their values do, whatever the values' types. */
class KeyEncoderTest {
  @Provide
  Arbitrary<Object> numbers() {
    return Arbitraries.oneOf(
        Arbitraries.longs().asGeneric(),
        Arbitraries.integers().between(-300, 300).asGeneric(),
        Arbitraries.doubles().ofScale(6).between(-300, 300).asGeneric(),
        Arbitraries.longs().map(Double::longBitsToDouble).filter(Double::isFinite).asGeneric(),
        Arbitraries.integers().map(Float::intBitsToFloat).filter(Float::isFinite).asGeneric(),
        Arbitraries.bigDecimals()
            .ofScale(5)
            .between(new BigDecimal("-1e30"), new BigDecimal("1e30"))
            .map(number -> number.setScale(5))
            .asGeneric());
  }

  @Property(seed = "1", tries = 3000)
  void numbersOrderByValue(
      @ForAll("numbers") Object a, @ForAll("numbers") Object b, @ForAll boolean descending) {
    int order = new BigDecimal(Texts.of(a)).compareTo(new BigDecimal(Texts.of(b)));
    assertOrder(key(a, descending), key(b, descending), descending ? -order : order);
  }

  @Property(seed = "2", tries = 1000)
  void equalNumbersHaveOneKey(@ForAll int thirtySeconds) {
    double value = thirtySeconds / 32.0;
    assertThat(key(new BigDecimal(value).setScale(5), false)).isEqualTo(key(value, false));
    assertThat(key((double) thirtySeconds, false)).isEqualTo(key(thirtySeconds, false));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("\0", "\1", "\2", "a", "\uFB01", "\uD834\uDD1E")
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "3", tries = 3000)
  void textOrdersByCodePoint(
      @ForAll("texts") String a, @ForAll("texts") String b, @ForAll boolean descending) {
    int order = Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    assertOrder(key(a, descending), key(b, descending), descending ? -order : order);
  }

  /** These bytes are stored as HBase row keys, and pick the reducer in every JVM. */
  @Test
  void bytesAndHashesAreFixed() {
    assertThat(
            Stream.of(0, 58L, -1, 2.5, "a\0")
                .map(value -> HexFormat.of().formatHex(key(value, false))))
        .containsExactly("80", "8174", "7efd", "810564", "4061010100");
    assertThat(KeyHash.of(key("oslo", false), 0, 6)).isEqualTo(-1926960140058693111L);
  }

  /** Also asserts that neither key is a prefix of the other, which composite keys rely on. */
  private static void assertOrder(byte[] a, byte[] b, int expected) {
    int shorter = Math.min(a.length, b.length);
    assertThat(Integer.signum(Arrays.compareUnsigned(a, 0, shorter, b, 0, shorter)))
        .isEqualTo(Integer.signum(expected));
  }

  private static byte[] key(Object value, boolean descending) {
    String type =
        value instanceof BigDecimal
            ? "decimal(38/5)"
            : value instanceof Integer ? "int" : value.getClass().getSimpleName();
    Schema schema = Columns.schema("v " + type);
    ByteSink row = new ByteSink();
    new ValueCodec(schema.getField("v").schema()).write(value, row);
    ByteSink key = new ByteSink();
    new KeyEncoder(schema, List.of(new KeyColumn(0, descending, false)))
        .encode(new Row(schema).at(row.array(), 0), key);
    return key.toByteArray();
  }
}
