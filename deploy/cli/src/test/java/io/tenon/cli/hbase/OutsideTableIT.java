package io.tenon.cli.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joins with tables that HBase's own client wrote. */
class OutsideTableIT {
  private static final byte[] FAMILY = Bytes.toBytes("d");
  private static final TestTable INTS = TestTable.of("k int?", 58, 59, null);

  private Loads loads;

  @BeforeAll
  static void write() throws IOException {
    create(
        "mixed",
        put(Bytes.toBytes("58"), "how", Bytes.toBytes("text")),
        put(Bytes.toBytes(58), "how", Bytes.toBytes("int")),
        put(Bytes.toBytes(58L), "how", Bytes.toBytes("long")),
        put(Bytes.toBytes("a|7"), "how", Bytes.toBytes("two parts")));
    create(
        "people",
        put(Bytes.toBytes(58L), "age", Bytes.toBytes(41))
            .addColumn(FAMILY, Bytes.toBytes("due"), Bytes.toBytes(new BigDecimal("18.75")))
            .addColumn(FAMILY, Bytes.toBytes("since"), Bytes.toBytes("2024-05-01")),
        put(Bytes.toBytes(59L), "other", Bytes.toBytes(1)));
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    loads = new Loads(folder);
  }

  @ParameterizedTest
  @CsvSource({"int as text,text", "int as bytes,int", "long as bytes,long"})
  void theDeclaredEncodingFindsTheRowFromAnIntOrALong(String encoding, String found)
      throws IOException {
    List<String> flags = declare("k " + encoding, "d:how text");

    assertThat(loads.join(INTS, "hbase:mixed", "left", flags))
        .containsExactly("58|" + found, "59|NULL", "NULL|NULL");
    assertThat(
            loads.join(
                TestTable.of("k long", 58L, 58L + (1L << 32)), "hbase:mixed", "inner", flags))
        .containsExactly("58|" + found);
  }

  @Test
  void aRowKeyMayHaveParts() throws IOException {
    assertThat(
            loads.join(
                TestTable.of("n int, city string", 7, "a", 8, "a"),
                "hbase:mixed",
                "inner",
                "--on",
                "n,city",
                "--hbase-separator",
                "|",
                declare("city text, n int as text", "d:how text")))
        .containsExactly("7|a|two parts");
  }

  @Test
  void cellsAreTypedAndARowWithoutThemStillMatches() throws IOException {
    List<String> flags =
        declare(
            "k long as bytes",
            "years=d:age int as bytes, d:due decimal(9,2) as bytes, d:since date as text");

    assertThat(loads.join(INTS, "hbase:people", "inner", flags))
        .containsExactly("58|41|18.75|2024-05-01", "59|NULL|NULL|NULL");
    assertThat(TestTable.read(loads.joined).names()).containsExactly("k", "years", "due", "since");
    assertThat(loads.join(INTS, "hbase:people", "left-anti", "--hbase-key", "k long as bytes"))
        .containsExactly("NULL");
  }

  @ParameterizedTest
  @CsvSource({
    "people,k long as bytes,d:age long as bytes,column d:age",
    "people,k int as bytes,d:age int as bytes,row keys of 4 bytes",
    "people,k long as bytes,x:age int as bytes,has no family x",
    "nobody,k long as bytes,d:age int as bytes,no HBase table nobody"
  })
  void aWrongDeclarationFailsTheJoin(String table, String key, String columns, String message) {
    assertThatThrownBy(() -> loads.join(INTS, "hbase:" + table, "left", declare(key, columns)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining(message);
    assertThat(loads.joined).doesNotExist();
  }

  @Test
  void getsAreBatchedAndMissesAreRemembered() throws IOException {
    TestTable left =
        TestTable.of("k int", IntStream.range(0, 15_000).mapToObj(row -> row % 5000).toArray());
    WatchedConnection.Watch watch = new WatchedConnection.Watch(batch -> {});

    assertThat(
            loads.join(
                left, "hbase:people", "inner", "--hbase-key", "k long as bytes", watch.flag()))
        .hasSize(6);

    assertThat(watch.rows).hasValue(5000);
    assertThat(watch.batches).hasValue(2);
  }

  @Test
  void theJoinIsNeverSkipped() throws IOException {
    List<Object> words =
        List.of(
            List.of("join", "--left", loads.write(INTS), "--right", "hbase:people", "--on", "k"),
            List.of("--hbase-key", "k long as bytes", "--out", loads.joined));

    assertThat(loads.jobs.run(words).runId()).isNotEqualTo(loads.jobs.run(words).runId());
  }

  private static List<String> declare(String key, String columns) {
    return List.of("--hbase-key", key, "--hbase-columns", columns);
  }

  private static Put put(byte[] row, String qualifier, byte[] value) {
    return new Put(row).addColumn(FAMILY, Bytes.toBytes(qualifier), value);
  }

  private static void create(String table, Put... rows) throws IOException {
    TableName name = TableName.valueOf(table);
    SharedHBase.SERVER.use(
        hbase -> {
          hbase
              .getAdmin()
              .createTable(
                  TableDescriptorBuilder.newBuilder(name)
                      .setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY))
                      .build());
          hbase.getTable(name).put(List.of(rows));
          return name;
        });
  }
}
