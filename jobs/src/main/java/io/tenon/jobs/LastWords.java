package io.tenon.jobs;

import io.tenon.jobs.fs.StrictFiles;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/**
 * Leaves Oozie a failure report in advance. A launcher writes its own report as it ends, over this
 * one. If it dies without any, Oozie has no error code, and so neither retries nor names a cause.
 */
final class LastWords {
  private static final File LAUNCHER_SETTINGS = new File("launcher.xml");

  /** What a launcher reports of an exception, and Oozie turns into JA018, which it retries. */
  private static final String THROWN = "0";

  private LastWords() {}

  /** Does nothing outside a launcher's container. */
  static void leave(Configuration configuration, String message) throws IOException {
    if (!LAUNCHER_SETTINGS.exists()) {
      return;
    }
    Configuration launcher = new Configuration(false);
    launcher.addResource(new Path(LAUNCHER_SETTINGS.toURI()));
    String folder = launcher.get("oozie.action.dir.path");
    if (folder == null) {
      return;
    }
    Properties error = new Properties();
    error.setProperty("error.code", THROWN);
    error.setProperty("error.reason", message);
    StringWriter text = new StringWriter();
    error.store(text, null);

    Path draft = new Path(folder, "tenon-" + UUID.randomUUID());
    StrictFiles files = StrictFiles.of(configuration, draft);
    try (FSDataOutputStream out = new FSDataOutputStream(files.create(draft), null);
        SequenceFile.Writer report =
            SequenceFile.createWriter(
                configuration,
                SequenceFile.Writer.stream(out),
                SequenceFile.Writer.keyClass(Text.class),
                SequenceFile.Writer.valueClass(Text.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      report.append(new Text("error.properties"), new Text(text.toString()));
    }
    files.replace(draft, new Path(folder, "action-data.seq"));
  }
}
