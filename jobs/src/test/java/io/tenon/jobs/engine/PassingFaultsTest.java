package io.tenon.jobs.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.fs.PlainLocalFileSystem;
import io.tenon.jobs.testing.TestJobs;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file system's trouble may pass, so it is neither called damage nor the end of a job. */
class PassingFaultsTest {
  private static final String ROWS = "id\n1\n2\n";
  private static final CountDownLatch LISTING_FAILED = new CountDownLatch(1);

  /** Local files under the scheme {@code shaky}. Tasks meet the fault that a file's name says. */
  public static final class Shaky extends LocalUnderAScheme {
    @Override
    public URI getUri() {
      return URI.create("shaky:///");
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
      if (!Thread.currentThread().getName().startsWith("LocalJobRunner")) {
        return super.open(path, bufferSize);
      }
      if (path.getName().startsWith("slow")) {
        try {
          assertThat(LISTING_FAILED.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException e) {
          throw new IOException(e);
        }
        return super.open(path, bufferSize);
      }
      if (path.getName().startsWith("unopened")) {
        throw new IOException("Could not obtain block");
      }
      return new FSDataInputStream(new MissingBlock());
    }
  }

  private static final class MissingBlock extends FSInputStream {
    @Override
    public int read() throws IOException {
      throw new IOException("Could not obtain block");
    }

    @Override
    public void seek(long position) {}

    @Override
    public long getPos() {
      return 0;
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }
  }

  /** The local file system, whose first search of a stage's folder fails. */
  public static final class ListingOnceFails extends PlainLocalFileSystem {
    @Override
    public FileStatus[] listStatus(Path path, PathFilter filter) throws IOException {
      if (path.getName().contains("stage") && LISTING_FAILED.getCount() > 0) {
        LISTING_FAILED.countDown();
        throw new IOException("The name node is failing over");
      }
      return super.listStatus(path, filter);
    }
  }

  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @CsvSource({
    "a.csv.gz, gz",
    "a.csv.bz2, bzip2",
    "a.csv.xz, xz",
    "a.csv.zst, zstd",
    "a.csv.deflate, deflate",
    "unopened.csv.gz, gz"
  })
  void aMissingBlockUnderAnArchiveIsNotDamage(String name, String codec) throws Exception {
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(codec, Files.newOutputStream(folder.resolve(name)))) {
      out.write(ROWS.getBytes(UTF_8));
    }

    assertThatThrownBy(() -> ingest(name, PlainLocalFileSystem.class))
        .hasMessage("Cannot read shaky:" + folder.resolve(name) + ": Could not obtain block");
  }

  @Test
  void aFailedLookAtTheStagesFolderLeavesTheJobRunning() throws IOException {
    Files.writeString(folder.resolve("slow.csv"), ROWS);

    assertThat(ingest("slow.csv", ListingOnceFails.class)).isEqualTo(2);
    assertThat(LISTING_FAILED.getCount()).isZero();
  }

  private long ingest(String name, Class<?> local) {
    return new TestJobs()
        .run(
            "ingest",
            "--in",
            "shaky:" + folder.resolve(name),
            "--out",
            folder.resolve("out"),
            "-D",
            "fs.shaky.impl=" + Shaky.class.getName(),
            "-D",
            "fs.file.impl=" + local.getName())
        .rows()
        .written();
  }
}
