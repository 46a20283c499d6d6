package io.tenon.compiler.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.compiler.Compiled;
import io.tenon.compiler.TestPipelines;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pipeline that is compiled and imported compiles to the same files, from XML and from Hue. */
class RoundTripTest {
  private static final String DATED = "name: p\nfirst-day: 2024-06-01\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"telecom", "flights", "sql"})
  void theExamples(String name) throws IOException {
    comesBack(Pipeline.read(TestPipelines.example(name), Map.of()));
  }

  @Test
  void pipelinesThatUseEachOther() throws IOException {
    Path copy = Files.createDirectories(folder.resolve("clicks"));
    for (String file : List.of("click.avsc", "hourly.yaml", "daily.yaml", "monthly.yaml")) {
      Files.copy(TestPipelines.example("clicks").resolve(file), copy.resolve(file));
    }
    for (String file : List.of("hourly.yaml", "daily.yaml", "monthly.yaml")) {
      comesBack(Pipeline.read(copy.resolve(file), Map.of()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        timezone: America/New_York
        run-at: "02:30"
        deadline: "06:15"
        mail-to: [a@example.org, b@example.org]
        lookback: 3
        stored-as: parquet
        hive: {database: reports, register: "jdbc:hive2://hive:10000/default", principal: hive/_HOST@REALM}
        properties: {tenon.shuffle: sorted}
        params: {landing: /data/in}
        steps:
          end: {job: ingest, in: "{landing}/{day:yyyy/MM/dd}/*.csv", schema: row.avsc, ready: _DONE, keep: 40, trim: true}
          streaming: {job: select, in: end@-6..0, check: ["rows > 0", "warn: rows < 9"]}
          month: {job: select, in: end@month, properties: {mapreduce.map.env: "A=1,B=2"}}
        """,
        """
        steps:
          a: {job: ingest, in: "in/a_{day}.csv", schema: row.avsc, ready: "a_{day}.ok", delimiter: "\\t", null-text: ["", "-", " x "]}
          b: {job: ingest, in: "./{day}", schema: row.avsc, ready: none, ignore: "*.{{log,bak}}"}
          c: {job: select, in: a, where: "city = '${x} {{day}} 100% #{{y}} <&> \\\\ 城' and '{day:yyyyMMdd}' > '0'"}
          totals: {job: join, left: a, right: totals@-1, on: id, type: left-anti, starts-as: row.avsc}
        """,
        """
        params: {least: 5}
        steps:
          a: {job: ingest, in: "hdfs://other/in/{day}", schema: row.avsc}
          versions: {job: history, in: "/tables/{day}", key: id}
          q:
            job: sql
            table: {before: a@-2}
            query: |
              select id, current_date as today
              from a where id > ${least} and '${day}' > '0' and id in (select id from before)
          out: {job: export, in: q, format: json}
        """,
        """
        every: hour
        run-at: "01:20"
        timezone: Asia/Kolkata
        mail-to: a@example.org
        steps:
          a: {job: ingest, in: "in/{hour:yyyy/MM/dd/HH}", schema: row.avsc}
          b: {job: join, left: a, right: a@-3, on: id}
        """,
        """
        every: week
        steps:
          a: {job: ingest, in: "in/{day}", schema: row.avsc}
          b: {job: join, left: a, right: a@-1, on: id}
        """
      })
  void everyKeyAndAwkwardText(String yaml) throws IOException {
    comesBack(TestPipelines.read(Files.createDirectories(folder.resolve("own")), DATED + yaml));
  }

  @Test
  void aFileSystemThatWasAddedByHandIsKept() throws IOException {
    PipelineImport imported = edited("hdfs://other</value>", "hdfs://other,hdfs://archive</value>");

    assertThat(imported.files().get(PipelineImport.FILE))
        .contains("mapreduce.job.hdfs-servers: hdfs://archive\n");
  }

  @Test
  void aHistorysRangeThatWasEditedIsListed() throws IOException {
    PipelineImport imported = edited("<arg>2024-06-01</arg>", "<arg>2024-07-01</arg>");

    assertThat(imported.notes()).singleElement().asString().contains("--from of versions");
  }

  /** The import of a workflow in which the first match of a pattern was replaced. */
  private PipelineImport edited(String pattern, String replacement) throws IOException {
    String yaml = "steps: {versions: {job: history, in: 'hdfs://other/{day}', key: id}}";
    Pipeline pipeline =
        TestPipelines.read(Files.createDirectories(folder.resolve("own")), DATED + yaml);
    Path workflow = write(compile(pipeline), folder).resolve("workflow/workflow.xml");
    Files.writeString(workflow, Files.readString(workflow).replaceFirst(pattern, replacement));
    return PipelineImport.of(List.of(workflow, folder.resolve("daily/coordinator.xml")));
  }

  private void comesBack(Pipeline pipeline) throws IOException {
    Map<String, String> compiled = compile(pipeline);
    Path application = write(compiled, Files.createTempDirectory(folder, "application"));
    Path alone =
        Files.copy(
            application.resolve("hue.json"),
            Files.createTempDirectory(folder, "download").resolve("export.json"));
    Path scheduled =
        application.resolve(pipeline.schedule().grain().adjective() + "/coordinator.xml");

    for (List<Path> given :
        List.of(List.of(application.resolve("workflow/workflow.xml"), scheduled), List.of(alone))) {
      PipelineImport imported = PipelineImport.of(given);
      // The paths of other pipelines are relative.
      Path home =
          pipeline.used().isEmpty()
              ? Files.createTempDirectory(folder, "imported")
              : pipeline.folder();

      assertThat(imported.notes()).isEmpty();
      Map<String, String> again = compile(Pipeline.read(write(imported.files(), home), Map.of()));
      assertThat(again.keySet()).isEqualTo(compiled.keySet());
      compiled.keySet().stream()
          .sorted(Comparator.reverseOrder())
          .forEach(
              file ->
                  assertThat(again.get(file))
                      .as("%s from%n%s", file, imported.files().get(PipelineImport.FILE))
                      .isEqualTo(compiled.get(file)));
    }
  }

  private static Map<String, String> compile(Pipeline pipeline) {
    return new TreeMap<>(Compiled.of(pipeline, Site.unknown(pipeline)).files());
  }

  static Path write(Map<String, String> files, Path folder) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }
}
