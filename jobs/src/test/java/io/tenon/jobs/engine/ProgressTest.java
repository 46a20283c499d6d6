package io.tenon.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.Jobs;
import io.tenon.jobs.format.Scan;
import io.tenon.jobs.format.TableReader;
import io.tenon.jobs.format.TableScan;
import io.tenon.jobs.job.Desk;
import io.tenon.jobs.job.Environment;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.testing.TestJobs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop runs a mapper a second time if it seems not to advance. */
class ProgressTest {
  private static volatile CountDownLatch seen;

  /** Local files under the scheme {@code held}. A task stops in one until it is seen to advance. */
  public static final class Held extends LocalUnderAScheme {
    @Override
    public URI getUri() {
      return URI.create("held:///");
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
      FSDataInputStream file = super.open(path, bufferSize);
      long most = getFileStatus(path).getLen() * 3 / 4;
      return !Thread.currentThread().getName().startsWith("LocalJobRunner")
          ? file
          : new FSDataInputStream(new HeldAfter(file, most));
    }
  }

  private static final class HeldAfter extends FSInputStream {
    private final FSDataInputStream file;
    private long left;

    HeldAfter(FSDataInputStream file, long left) {
      this.file = file;
      this.left = left;
    }

    @Override
    public int read(byte[] target, int start, int count) throws IOException {
      try {
        assertThat(left > 0 || seen.await(30, TimeUnit.SECONDS)).as("progress was seen").isTrue();
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
      int read = file.read(target, start, count);
      left -= read;
      return read;
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return file.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }
  }

  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"ingest", "select"})
  void aMapperAdvancesWithinItsOneFile(String job) throws IOException {
    seen = new CountDownLatch(1);
    java.nio.file.Path text = writeText();
    java.nio.file.Path schema =
        Files.writeString(folder.resolve("id.avsc"), Columns.schema("id long").toString());
    new TestJobs().run("ingest", "--in", text, "--out", folder.resolve("table"));
    Desk desk = new Desk();
    desk.configuration.set("fs.held.impl", Held.class.getName());
    desk.configuration.setInt("mapreduce.task.progress-report.interval", 100);
    Messages watching =
        new Messages() {
          @Override
          public void say(String line) {}

          @Override
          public void progress(String work, double fraction) {
            if (fraction > 0.5 && fraction < 0.9) {
              seen.countDown();
            }
          }
        };
    List<String> words =
        job.equals("ingest")
            ? List.of(
                job, "--in=held:" + text, "--schema=" + schema, "--out=" + folder.resolve("out"))
            : List.of(
                job, "--in=held:" + folder.resolve("table"), "--out=" + folder.resolve("out"));

    desk.runner()
        .run(
            Jobs.parse(words), new Environment(desk.configuration, HBaseSite.CONFIGURED, watching));

    assertThat(seen.getCount()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "orc"})
  void everyFormatTellsOfItsBytesAsItGoes(String format) throws IOException {
    new TestJobs()
        .run(
            "ingest", "--in", writeText(), "--stored-as", format, "--out", folder.resolve("table"));
    Desk desk = new Desk();
    Table table = desk.open(folder.resolve("table"));
    FileRange file = FileRange.whole(table.files().get(0));
    List<Long> steps = new ArrayList<>();

    TableScan.scan(
        new TableReader(desk.configuration, Scan.of(table.schema())),
        file,
        () -> true,
        batch -> {},
        steps::add);

    assertThat(steps).allMatch(bytes -> bytes >= 0 && bytes < file.length() / 2);
    assertThat(steps.stream().mapToLong(Long::longValue).sum()).isEqualTo(file.length());
  }

  private java.nio.file.Path writeText() throws IOException {
    StringBuilder rows = new StringBuilder("id\n");
    new Random(1).longs(150_000).forEach(id -> rows.append(id).append('\n'));
    return Files.writeString(folder.resolve("ids.csv"), rows);
  }
}
