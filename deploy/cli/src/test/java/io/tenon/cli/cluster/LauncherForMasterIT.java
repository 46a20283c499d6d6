package io.tenon.cli.cluster;

import static io.tenon.cli.testing.YarnApplications.LAUNCHER;
import static io.tenon.cli.testing.YarnApplications.MAPREDUCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.SandboxPipeline;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.cli.testing.YarnApplications;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Stages that are too large to count as small, and yet only one task's share. */
@ExtendWith(SharedSandbox.class)
class LauncherForMasterIT {
  @TempDir Path folder;

  @BeforeEach
  void writeTextsThatDoNotCompress() throws IOException {
    Random random = new Random(1);
    Object[] cells =
        LongStream.range(0, 1000)
            .boxed()
            .flatMap(
                id ->
                    Stream.of(id, new String(random.ints(100_000, '!', '~').toArray(), 0, 100_000)))
            .toArray();
    Path texts = TestTable.of("id long, text string", cells).write(folder.resolve("texts"));
    assertThat(FileUtils.sizeOf(texts.toFile())).isGreaterThan(64L << 20);
  }

  @Test
  void theLauncherRunsOneItself(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "stands-in",
            """
            steps:
              sizes: {job: sql, table: {texts: ./texts}, query: "select count(*) n, sum(length(text)) size from texts"}
            """);

    pipeline.run("run").succeeded();

    assertThat(pipeline.rows("sizes")).containsExactly("{\"n\":1000,\"size\":100000000}");
    assertThat(new YarnApplications(pipeline).types()).containsExactly(LAUNCHER);
  }

  /** The query fails only where Oozie's property is set, as it would for a missing library. */
  @Test
  void oneThatFailsThereRunsOnYarn(TestSandbox sandbox) throws IOException {
    SandboxPipeline pipeline =
        SandboxPipeline.of(
            sandbox,
            folder,
            "gives-way",
            """
            steps:
              counted: {job: sql, table: {texts: ./texts}, file: counted.hql, jar: "%s"}
            """
                .formatted(Path.of(System.getProperty("tenon.root"), "jobs/target/hive-exec.jar")));
    pipeline.write(
        "counted.hql",
        """
        CREATE TEMPORARY FUNCTION java AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFReflect';
        SELECT count(*) n FROM texts
        WHERE assert_true(id < 900 OR java('java.lang.System', 'getProperty', 'oozie.action.conf.xml', '') = '') IS NULL;
        """);

    pipeline.run("run").succeeded();

    assertThat(pipeline.rows("counted")).containsExactly("{\"n\":1000}");
    assertThat(new YarnApplications(pipeline).types()).containsExactly(LAUNCHER, MAPREDUCE);
  }
}
