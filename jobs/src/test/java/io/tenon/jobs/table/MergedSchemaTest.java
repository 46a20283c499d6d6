package io.tenon.jobs.table;

import static io.tenon.jobs.table.StockFiles.record;
import static io.tenon.jobs.table.StockFiles.row;
import static io.tenon.jobs.table.StockFiles.write;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.Desk;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergedSchemaTest {
  @TempDir Path folder;
  private final Desk desk = new Desk();

  @Test
  void decimalsKeepTheirValuesAcrossScales() throws IOException {
    write(file("a"), record(decimal(4, 2)), unscaled(1875));
    write(file("b"), record(decimal(4, 3)), unscaled(-1875));
    write(file("c"), record("v:'int'"), 2_000_000_000);
    assertThat(column())
        .containsExactly(
            new BigDecimal("18.750"), new BigDecimal("-1.875"), new BigDecimal("2000000000.000"));
  }

  @Test
  void timestampsKeepTheirInstantsAcrossUnits() throws IOException {
    Instant may = Instant.parse("2024-05-01T00:00:00Z");
    write(
        file("a"),
        record("v:{'type':'long','logicalType':'timestamp-millis'}"),
        may.toEpochMilli());
    write(
        file("b"),
        record("v:['null',{'type':'long','logicalType':'timestamp-micros'}]"),
        may.toEpochMilli() * 1000 + 1);
    assertThat(column()).containsExactly(may, may.plusNanos(1000));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "z"})
  void columnsMergeByNameWhicheverFileSortsFirst(String older) throws IOException {
    write(file(older), record("id:'int'", "city:'string'"), 1, "Oslo");
    write(
        file("m"),
        record("city:'string'", "id:'long'", "zip:['null','string']"),
        "Bern",
        2L,
        "3000");
    desk.run("copy", "--in", folder.resolve("in"), "--out", folder.resolve("out"));
    assertThat(StockFiles.read(folder.resolve("out")))
        .map(row -> row.get("id") + " " + row.get("city") + " " + row.get("zip"))
        .containsExactlyInAnyOrder("1 Oslo null", "2 Bern 3000");

    write(file("text"), record("id:'string'", "city:'string'"), "3", "Rome");
    assertThatThrownBy(this::rows)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("in/text", "column 'id'", "text");
  }

  @Test
  void branchOrderChangesNothing() throws IOException {
    write(file("a"), record("k:['long','null']", "v:['int','string']"), 1L, "x");
    write(file("b"), record("k:['null','long']", "v:['string','null','int','boolean']"), null, 7);
    write(file("c"), record("k:'long'", "v:'boolean'"), 3L, true);
    assertThat(rows()).containsExactly(asList(1L, "x"), asList(null, 7), asList(3L, true));
  }

  @Test
  void defaultsAliasesAndLetterCaseAreHonoured() throws IOException {
    write(file("a"), record("Id:'long'", "town:'string'"), 1L, "Oslo");
    write(
        file("b"),
        record("id:'long'", "city:'string','aliases':['town']", "n:'int','default':5"),
        2L,
        "Bern",
        6);
    write(file("c"), record("id:'long'", "city:'string'", "n:'long'"), 3L, "Rome", 7L);
    assertThat(rows())
        .containsExactly(asList(1L, "Oslo", 5L), asList(2L, "Bern", 6L), asList(3L, "Rome", 7L));
  }

  @Test
  void nestedAndRecursiveTypesMerge() throws IOException {
    String colour = "c:{'type':'enum','name':'Colour','symbols':[%s]}";
    String list = "%s:{'type':'map','values':{'type':'array','items':'%s'}}";
    Schema first =
        record(colour.formatted("'red','tan'"), list.formatted("m", "int"), "next:['null','Row']");
    Schema second =
        record(
            "next:['Row','null']", colour.formatted("'blue','red'"), list.formatted("m", "double"));
    Object tan = new GenericData.EnumSymbol(first.getField("c").schema(), "tan");
    Object blue = new GenericData.EnumSymbol(second.getField("c").schema(), "blue");
    write(file("a"), first, tan, Map.of("k", List.of(1, 2)), row(first, tan, Map.of(), null));
    write(file("b"), second, row(second, null, blue, Map.of("j", List.of(0.5))), blue, Map.of());
    assertThat(rows())
        .map(Object::toString)
        .containsExactly(
            "[tan, {k=[1.0, 2.0]}, {c=tan, m={}, next=null}]",
            "[blue, {}, {c=blue, m={j=[0.5]}, next=null}]");
  }

  @Test
  void aLongThatNoDoubleHoldsIsNeverRounded() throws IOException {
    write(file("a"), record("v:'long'"), 9007199254740993L);
    write(file("b"), record("v:'double'"), 0.5);
    assertThatThrownBy(this::rows).hasMessageContainingAll("in/a", "'v'", "9007199254740993");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v:{'type':'long','logicalType':'timestamp-millis'}", "other:'long'"})
  void whatCannotBeMergedNamesBothFiles(String field) throws IOException {
    write(file("a"), record("v:'long'"), 1L);
    write(file("b"), record(field), 1L);
    assertThatThrownBy(this::rows)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("in/a", "in/b");
  }

  private static String decimal(int precision, int scale) {
    return "v:{'type':'bytes','logicalType':'decimal','precision':%d,'scale':%d}"
        .formatted(precision, scale);
  }

  private static ByteBuffer unscaled(long value) {
    return ByteBuffer.wrap(BigInteger.valueOf(value).toByteArray());
  }

  private Path file(String name) {
    return folder.resolve("in").resolve(name);
  }

  private List<List<Object>> rows() throws IOException {
    return desk.rows(desk.open(folder.resolve("in")));
  }

  private List<Object> column() throws IOException {
    return rows().stream().map(row -> row.get(0)).toList();
  }
}
