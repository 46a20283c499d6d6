package io.tenon.cli.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestHive;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.jobs.fs.LocalFiles;
import io.tenon.jobs.hive.DeclareTables;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.testing.EveryType;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.oozie.client.OozieClientException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tenon's tables in a real HiveServer2, and Hive's in Tenon. The servers' clock is not on UTC. */
@Tag("slow")
@ExtendWith(SharedSandbox.class)
class HiveIT {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path servers;

  private static TestHive hive;

  @TempDir Path folder;
  private TenonProcess tenon;

  @BeforeAll
  static void start() throws Exception {
    hive = new TestHive(servers, ZONE.getId());
    hive.start();
  }

  @AfterAll
  static void stop() {
    if (hive != null) {
      hive.close();
    }
  }

  @BeforeEach
  void onTheSameClock() {
    tenon =
        TenonProcess.in(folder)
            .with("HIVE_CONF_DIR", hive.configuration().toString())
            .with("TZ", ZONE.getId());
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "orc"})
  void hiveReadsEveryTypeWithTheSameValues(String format) throws IOException, SQLException {
    TestTable table = EveryType.rows(EveryType.schema(), format.length(), 300);
    table.write(folder.resolve("in"));
    Files.writeString(
        folder.resolve("pipeline.yaml"),
        "name: every_%s\ntimezone: %s\nstored-as: %s\nsteps:\n  rows: {job: select, in: ./in}\n"
            .formatted(format, ZONE, format));
    tenon.run("run", folder).succeeded();

    hive.runFile(tablesScript());

    String name = "every_" + format + ".`rows" + (format.equals("orc") ? "`" : "_view`");
    for (Schema.Field column : table.schema().getFields()) {
      ValueType type = ValueType.of(column.schema());
      String read =
          type.kind().isDated() || type.kind() == Kind.FLOAT ? "cast(`%s` as string)" : "`%s`";
      List<String> expected =
          table.rows().stream().map(row -> asHiveShows(row.get(column.pos()), type, true)).toList();
      List<String> found =
          hive.rows("select " + read.formatted(column.name()) + " from " + name).stream()
              // Only its Avro reader puts a field's name in lower case.
              .map(value -> value.replace("\"Y\":", "\"y\":"))
              .toList();
      // Before 1900 Hive's functions know none of a zone's offsets, and its readers do.
      IntPredicate compared =
          row ->
              !(table.rows().get(row).get(column.pos()) instanceof Instant instant)
                  || instant.atZone(ZONE).getYear() >= 1900;
      assertThat(found).hasSameSizeAs(expected);
      assertThat(IntStream.range(0, found.size()).filter(compared).mapToObj(found::get))
          .as(column.name())
          .containsExactlyElementsOf(
              IntStream.range(0, found.size()).filter(compared).mapToObj(expected::get).toList());
    }
    assertThat(hive.rows("describe " + name)).contains("us|timestamp|", "wall|timestamp|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "orc"})
  void aLaterDaysColumnsAndPartitionsAppear(String format) throws IOException, SQLException {
    String database = "grown_" + format;
    String yaml =
        "name: %s\nfirst-day: 2024-06-01\nstored-as: %s\nsteps:\n  rows: {job: select, in: './in/{day}', ready: none}\n  split: {job: select, in: rows, partition-by: [city, n]}\n";
    Files.writeString(folder.resolve("pipeline.yaml"), yaml.formatted(database, format));
    TestTable.of(
            "id int, city string?, n int?, price double",
            1,
            "a/b=c 50%",
            7,
            1.5,
            2,
            null,
            null,
            2.5)
        .write(folder.resolve("in/2024-06-01"));
    TestTable.of(
            "id long, note string?, city string?, n int?, price double", 3L, "new", "oslo", 8, 3.5)
        .write(folder.resolve("in/2024-06-02"));

    for (String day : List.of("2024-06-01", "2024-06-02")) {
      tenon.run("run", folder, "--day", day).succeeded();
      hive.runFile(tablesScript());
    }

    for (String table : List.of("`rows`", "split")) {
      assertThat(hive.rows("select id, note, price, city, n, dt from " + database + "." + table))
          .map(row -> row.replace("__HIVE_DEFAULT_PARTITION__", "NULL"))
          .containsExactlyInAnyOrder(
              "1|NULL|1.5|a/b=c 50%|7|2024-06-01",
              "2|NULL|2.5|NULL|NULL|2024-06-01", "3|new|3.5|oslo|8|2024-06-02");
      assertThat(
              query(
                  "select id, note, city, n from "
                      + database
                      + "."
                      + table
                      + " where dt <= '2024-06-02' order by id"))
          .containsExactly("1,,a/b=c 50%,7", "2,,,", "3,new,oslo,8");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stored as avro",
        "stored as parquet",
        "stored as orc",
        "stored as textfile",
        "row format delimited fields terminated by ',' escaped by '\\\\' collection items terminated by '|' map keys terminated by ':' null defined as 'none'"
      })
  void tenonReadsWhatHiveWrote(String storage) throws SQLException {
    String table = "default.wrote" + Math.abs(storage.hashCode());
    hive.run(
        """
        create table %1$s (id int, Tiny tinyint, ratio float, price decimal(20,3), note varchar(9), raw binary, day date, at_ timestamp,
          tags array<string>, scores map<string,int>, part struct<x:int,y:array<int>>) partitioned by (zip string, n int) %2$s;
        insert into %1$s partition (zip, n) select 1, -3, 0.5, 12345678901234567.891, 'a,b|c:d', unhex('00ff'), date '1969-12-31', timestamp '2024-06-01 10:00:00.123',
          array('x', 'y'), map('k', 1), named_struct('x', 1, 'y', array(2, 3)), '00420', 7;
        alter table %1$s add columns (later string);
        insert into %1$s partition (zip = 'a/b', n) (id, later, n) values (2, 'yes', null);
        """
            .formatted(table, storage));

    assertThat(
            query(
                "select id, tiny, ratio, price, note, hex(raw), day, cast(at_ as string), tags[1], scores['k'], part.y[1], later, zip, n from "
                    + table
                    + " order by id",
                "--timezone",
                ZONE.getId()))
        .containsExactly(
            "1,-3,0.5,12345678901234567.891,\"a,b|c:d\",00FF,1969-12-31,2024-06-01 10:00:00.123,y,1,3,,00420,7",
            "2,,,,,,,,,,,yes,a/b,");
    assertThat(
            tenon
                .run(
                    "select",
                    "--in",
                    "hive:" + table,
                    "--where",
                    "zip = '00420'",
                    "--out",
                    "out",
                    "--explain")
                .succeeded()
                .out())
        .contains("it reads 1 of 1 files, and none of 1 other partitions");
  }

  @Test
  void aTextTableGivesTheRowsThatHiveShows() throws IOException, SQLException {
    Files.createDirectories(folder.resolve("text"));
    Files.writeString(
        folder.resolve("text/a.txt"),
        "title\n1;a;1.25;2024-06-01;true\nx;\\N;abc;soon;maybe\n3.9;long text;99999;2024-6-1;FALSE;extra\n\n300\r\n");
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("text/b.gz")))) {
      packed.write("title\n7;;-0.05".getBytes(UTF_8));
    }
    hive.run(
        "create external table messy (n tinyint, s varchar(4), d decimal(4,1), day date, b boolean) row format delimited fields terminated by '\\073' location '"
            + folder.resolve("text").toUri()
            + "' tblproperties ('skip.header.line.count'='1')");

    tenon
        .run(
            "select",
            "--in",
            "hive:default.messy",
            "--out",
            "out",
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=16")
        .succeeded();

    assertThat(TestTable.read(folder.resolve("out")).lines())
        .hasSize(6)
        .containsExactlyInAnyOrderElementsOf(hive.rows("select * from messy"));
    hive.run(
        "create external table plain (line string) location '"
            + folder.resolve("text").toUri()
            + "'");
    tenon
        .run(
            "select",
            "--in",
            "hive:default.plain",
            "--out",
            "lines",
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=7")
        .succeeded();
    assertThat(TestTable.read(folder.resolve("lines")).lines())
        .hasSize(8)
        .containsExactlyInAnyOrderElementsOf(hive.rows("select * from plain"));
  }

  @Test
  void whatTenonWouldMisreadIsRefusedByName() throws SQLException {
    hive.run(
        """
        create table base (id int);
        create view seen as select * from base;
        create table csv (a string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
        create table acid (id int) stored as orc;
        alter table acid set tblproperties ('transactional'='true');
        """);

    Map.of("seen", "it is a view", "csv", "OpenCSVSerde", "acid", "it is a transactional table")
        .forEach(
            (table, reason) ->
                assertThat(
                        tenon
                            .run("select", "--in", "hive:default." + table, "--out", "out")
                            .exited(2)
                            .err())
                    .contains("hive:default." + table, reason));
    assertThat(tenon.run("cat", "hive:default.absent").exited(1).err())
        .contains("has no such table");
    assertThat(tenon.run("cat", "hive:default.base", "--format", "csv").succeeded().lines())
        .containsExactly("id");
  }

  @Test
  void throughOozieADayWaitsForItsPartitionAndIsRegistered(TestSandbox sandbox) throws Exception {
    hive.run(
        "create table visits (id int) partitioned by (day string) stored as orc;\ninsert into visits partition (day = '2024-06-01') values (1), (2)");
    installHiveAction(sandbox);
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "registered",
            """
        first-day: 2024-06-01
        stored-as: parquet
        hive: {register: "%s"}
        properties: {hive.metastore.uris: "%s"}
        steps:
          copied:
            job: select
            in: hive:default.visits
            where: day = '{day}'
            select: "* except (day)"
            properties: {tenon.launcher.max-bytes: 0}
        """
                .formatted(hive.jdbcUrl(), hive.metastoreUri()));
    assertThat(pipeline.states("2024-06-01", "2024-06-02")).containsExactly("missing", "waiting");

    pipeline.run("run", "--day", "2024-06-01").succeeded();
    assertThat(hive.rows("select * from registered.copied"))
        .containsExactlyInAnyOrder("1|2024-06-01", "2|2024-06-01");

    hive.run(
        "alter table visits add columns (note string);\ninsert into visits partition (day = '2024-06-02') values (3, 'new')");
    pipeline.run("run", "--day", "2024-06-02").succeeded();
    assertThat(hive.rows("select * from registered.copied where id > 1"))
        .containsExactlyInAnyOrder("2|NULL|2024-06-01", "3|new|2024-06-02");

    hive.run("insert into visits partition (day = '2024-06-02') values (4, 'late')");
    assertThat(pipeline.states("2024-06-02", "2024-06-02")).containsExactly("stale");
  }

  @ParameterizedTest
  @CsvSource({
    "hour, 2024-01-01T22 2024-01-02T07 2024-01-02T08 2024-01-02T09, 2024-01-02|8 2024-01-02|9",
    "day, 2024-01-01 2024-01-02 2024-01-03 2024-01-04, 2024-01-03 2024-01-04"
  })
  void periodsAreRegisteredAndThoseThatExpireAreDropped(String every, String periods, String left)
      throws IOException, SQLException {
    Files.writeString(
        folder.resolve("pipeline.yaml"),
        "name: %1$ss\nevery: %1$s\nfirst-day: 2024-01-01\nsteps:\n  kept: {job: select, in: './in/{%1$s}', ready: none, keep: 2}\n"
            .formatted(every));
    Configuration local = new Configuration();
    LocalFiles.install(local);
    for (String period : periods.split(" ", -1)) {
      TestTable.of("id int", 1).write(folder.resolve("in/" + period));
      tenon.run("run", folder, "--day", period).succeeded();
      DeclareTables.run(
          List.of(
              "--tables",
              folder + "/warehouse/" + every + "s",
              "--database",
              "by_" + every,
              "--every",
              every,
              "--day",
              period,
              "--timezone",
              "UTC",
              "--script",
              folder + "/hql/day.hql",
              "kept"),
          local,
          line -> {});
      hive.runFile(Files.readString(folder.resolve("hql/day.hql")));
    }
    assertThat(hive.rows("show partitions by_" + every + ".kept")).hasSize(2);
    assertThat(hive.rows("select * from by_" + every + ".kept"))
        .map(row -> row.substring(2))
        .containsExactlyInAnyOrder(left.split(" ", -1));
  }

  /** What a cluster's Oozie has in its shared library for this action. */
  private static void installHiveAction(TestSandbox sandbox)
      throws IOException, OozieClientException {
    FileSystem hdfs = sandbox.hdfs();
    org.apache.hadoop.fs.Path library =
        hdfs.listStatus(new org.apache.hadoop.fs.Path("/oozie/share/lib"))[0]
            .getPath()
            .suffix("/hive2");
    for (Path jar :
        TestHive.jars(
            "(oozie-sharelib|hive-(exec|jdbc|beeline|service|metastore)|jline|super-csv|httpc|curator|zookeeper|commons-(cli|lang)|log4j-(api|core)).*")) {
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(jar.toUri()), library.suffix("/" + jar.getFileName()));
    }
    sandbox.oozie().updateShareLib();
  }

  private List<String> query(String sql, String... flags) {
    List<String> lines =
        tenon
            .run(
                Stream.concat(Stream.of("sql", "--format", "csv", "--query", sql), Stream.of(flags))
                    .toArray())
            .succeeded()
            .lines();
    return lines.subList(1, lines.size());
  }

  private String tablesScript() throws IOException {
    tenon
        .run("compile", folder, "--out", "compiled", "--warehouse", folder.resolve("warehouse"))
        .succeeded();
    return Files.readString(folder.resolve("compiled/tables.hql"));
  }

  /**
   * Hive has no type for a time, so it shows the number. A nested value is JSON, with its names in
   * lower case.
   */
  private static String asHiveShows(Object value, ValueType type, boolean top) {
    if (value == null) {
      return top ? "NULL" : "null";
    }
    if (value instanceof List<?> items) {
      return items.stream()
          .map(item -> asHiveShows(item, ValueType.of(type.value().getElementType()), false))
          .collect(Collectors.joining(",", "[", "]"));
    }
    if (value instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(
              entry ->
                  "\""
                      + entry.getKey()
                      + "\":"
                      + asHiveShows(
                          entry.getValue(), ValueType.of(type.value().getValueType()), false))
          .collect(Collectors.joining(",", "{", "}"));
    }
    if (value instanceof GenericRecord record) {
      return record.getSchema().getFields().stream()
          .map(
              field ->
                  "\""
                      + field.name().toLowerCase(Locale.ROOT)
                      + "\":"
                      + asHiveShows(record.get(field.pos()), ValueType.of(field.schema()), false))
          .collect(Collectors.joining(",", "{", "}"));
    }
    return switch (type.kind()) {
      case TIME ->
          String.valueOf(
              ((LocalTime) value).toNanoOfDay() / (1_000_000_000 / type.unitsPerSecond()));
      case TIMESTAMP -> wallClock(LocalDateTime.ofInstant((Instant) value, ZONE));
      case LOCAL_TIMESTAMP -> wallClock((LocalDateTime) value);
      case FLOAT -> value.toString();
      case DATE -> top ? value.toString() : "\"" + value + "\"";
      case TEXT -> top ? value.toString() : TextNode.valueOf(value.toString()).toString();
      default -> Texts.of(value);
    };
  }

  private static String wallClock(LocalDateTime clock) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(clock).replace('T', ' ');
  }
}
