package io.tenon.jobs.expr;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.ObjectVector;
import io.tenon.jobs.vector.RowBuffer;
import io.tenon.jobs.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The loops over primitives give what the boxed functions give, at the edges of a long too. */
class KernelsTest {
  private static final Schema SCHEMA =
      Columns.schema(
          "i int?, l long, d decimal(9/2)?, w decimal(30/4), x double?, f float, t string?, day date, ms timestamp-millis, us timestamp-micros?");
  private static final long[] EDGES = {
    0, 1, -1, 127, 128, -128, -129, 3_037_000_500L, Long.MAX_VALUE, Long.MIN_VALUE
  };
  private static final String[] TEXTS = {
    "",
    "a",
    "ab",
    "aab",
    "abab",
    "b",
    "é",
    "a%b",
    "\uD834\uDD1E",
    "\uFB01",
    "a\0",
    "aaaaaaaa",
    "aaaaaaaaab",
    "aaaaaaaaba",
    "bbbbbbbbbbbbbbbabé",
    "acbaccbacccbabcccccccab",
    "éééééééééaéb"
  };
  private static final double[] REALS = {
    0.0, -0.0, 1.5, -2, Double.NaN, Double.POSITIVE_INFINITY, 1e308
  };

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i + l",
        "l * l",
        "l - i",
        "l % i",
        "d * w",
        "d + w",
        "w - l",
        "w % d",
        "d * (1 - d) * (1 + d)",
        "x * f",
        "x / i",
        "x * 0.1",
        "i < l",
        "d = w",
        "w >= l",
        "x <= f",
        "x > i",
        "l > 1",
        "t = 'a'",
        "t <> 'aaaaaaaa'",
        "t = 'aaaaaaaaab'",
        "t < 'ab'",
        "t >= '\uFB01'",
        "ms < us",
        "day > '2000-01-01'",
        "l in (1, -128, 9223372036854775807)",
        "t in ('b', 'é', '')",
        "not (i > 0 and x > 0 or t = 'a')",
        "t like 'a%b'",
        "t like '%ab%ab%'",
        "t like '%aaaaaaaab%'",
        "t like '%a%%cb%ab'",
        "t like '%éa%'",
        "t like '%bab%é'",
        "t like 'ab'",
        "t like '%'",
        "t like 'a!%%' escape '!'",
        "cast(l as int)",
        "cast(i as decimal(5,2))",
        "cast(d as decimal(20,5))",
        "cast(l as double)",
        "year(day)",
        "week(day)",
        "hour(ms)",
        "day(us)",
        "case when i > 0 then d when i < 0 then w else 1 end",
        "coalesce(us, ms)",
        "coalesce(x, i)",
        "nullif(l, 1)"
      })
  void agreeWithTheBoxedFunctions(String expression) throws IOException {
    Clause clause =
        Clause.parse(expression, SCHEMA, new Clock(ZoneId.of("America/New_York")), "--select");
    Evaluator evaluator = new Evaluator(clause, clause.storedType());
    Random random = new Random(1);
    for (boolean extreme : List.of(false, true)) {
      Batch encoded = rows(random, extreme);
      List<String> fast = values(evaluator, encoded);
      assertThat(fast).hasSize(encoded.count()).isEqualTo(values(evaluator, boxed(encoded)));
    }
  }

  @Test
  void paddingHasALimit() throws IOException {
    Evaluator padded =
        new Evaluator(
            Clause.parse("lpad('x', 1048578 + year(day) % 2)", SCHEMA, Clock.utc(), "--select"));

    assertThat(values(padded, rows(new Random(1), false)))
        .anyMatch(value -> value.contains("limit of 1048576"));
  }

  @Test
  void aBatchOfHugeValuesIsDoneInParts() throws IOException {
    Evaluator padded =
        new Evaluator(
            Clause.parse(
                "length(lpad('x', 100000 + year(day) % 2))", SCHEMA, Clock.utc(), "--select"));
    List<Integer> sizes = new ArrayList<>();

    Evaluator.inParts(
        rows(new Random(1), false),
        part -> {
          padded.evaluate(part);
          sizes.add(part.count());
        });

    assertThat(sizes).allMatch(size -> size < 50);
    assertThat(sizes.stream().mapToInt(Integer::intValue).sum()).isEqualTo(300);
  }

  @Test
  void theLongestExpressionTravelsToATask() throws IOException, ClassNotFoundException {
    Clause clause = Clause.parse("i" + " + 1".repeat(1000), SCHEMA, Clock.utc(), "--select");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(clause);
    }

    Clause copy =
        (Clause) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    Batch batch = rows(new Random(1), false);
    assertThat(values(new Evaluator(copy), batch)).isEqualTo(values(new Evaluator(clause), batch));
  }

  /** Each row's value as it is stored, or why it has none. */
  private static List<String> values(Evaluator evaluator, Batch batch) throws IOException {
    List<String> values = new ArrayList<>();
    Evaluator.inParts(
        batch,
        part -> {
          try {
            Vector vector = evaluator.evaluate(part);
            for (int i = 0; i < part.count(); i++) {
              ByteSink bytes = new ByteSink();
              vector.write(part.rows()[i], bytes);
              values.add(
                  vector.get(part.rows()[i]) + " " + HexFormat.of().formatHex(bytes.toByteArray()));
            }
          } catch (RunFailedException e) {
            values.add(e.getMessage());
          }
        });
    return values;
  }

  /** The same rows in vectors that have no primitive form, so that no loop takes them. */
  private static Batch boxed(Batch batch) {
    Batch boxed = new Batch(batch.width());
    for (int column = 0; column < batch.width(); column++) {
      // A mixed union is never made flat.
      ObjectVector values =
          new ObjectVector(
              ValueType.of(Schema.createUnion(Columns.type("int"), Columns.type("string"))));
      values.reset(batch.rows(), batch.count());
      for (int row = 0; row < batch.count(); row++) {
        values.set(row, batch.column(column).get(row));
      }
      boxed.setColumn(column, values);
    }
    return boxed.selectFirst(batch.count());
  }

  private static Batch rows(Random random, boolean extreme) {
    RowBuffer rows = new RowBuffer(SCHEMA);
    LongSupplier number =
        () -> extreme ? EDGES[random.nextInt(EDGES.length)] : 1 + random.nextInt(200);
    for (int i = 0; i < 300; i++) {
      Map<String, Object> row = new HashMap<>();
      row.put("i", (int) number.getAsLong());
      row.put("l", number.getAsLong());
      row.put("d", BigDecimal.valueOf(number.getAsLong() % 1_000_000_000, 2));
      row.put("w", BigDecimal.valueOf(number.getAsLong(), extreme ? random.nextInt(5) : 4));
      row.put("x", extreme ? REALS[random.nextInt(REALS.length)] : random.nextDouble());
      row.put("f", (float) number.getAsLong());
      row.put("t", TEXTS[random.nextInt(TEXTS.length)]);
      row.put("day", LocalDate.ofEpochDay(random.nextInt(60_000) - 30_000));
      row.put("ms", Instant.ofEpochMilli(number.getAsLong()));
      row.put(
          "us", Instant.EPOCH.plus(random.nextLong() >> (extreme ? 12 : 46), ChronoUnit.MICROS));
      row.remove(List.of("i", "d", "x", "t", "us", "none").get(random.nextInt(6)));
      new ValueCodec(SCHEMA).write(row, rows.buffer());
      rows.endRow();
    }
    return rows.drain();
  }
}
