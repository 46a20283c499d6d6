package io.tenon.jobs.engine;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;

/** A private local folder for one in-process job's map output and spills. */
final class RunnerFolder implements Closeable {
  private static final Pattern OWNED = Pattern.compile("tenon-job-(\\d+)-\\d+");

  private final File folder;

  /** Makes the folder, and removes those that dead processes left beside it. */
  RunnerFolder(Configuration configuration) throws IOException {
    // YARN removes a launcher's own directory, and may allow it to write nowhere else.
    File parent =
        new File(Placement.isInLauncher() ? "." : configuration.get("hadoop.tmp.dir"))
            .getCanonicalFile();
    Files.createDirectories(parent.toPath());
    for (File sibling : FileUtil.listFiles(parent)) {
      Matcher name = OWNED.matcher(sibling.getName());
      if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
        FileUtil.fullyDelete(sibling);
      }
    }
    folder =
        Files.createTempDirectory(
                parent.toPath(), "tenon-job-" + ProcessHandle.current().pid() + "-")
            .toFile();
  }

  File path() {
    return folder;
  }

  @Override
  public void close() {
    FileUtil.fullyDelete(folder);
  }
}
