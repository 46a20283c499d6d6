package io.tenon.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.cli.console.Terminal;
import io.tenon.compiler.hue.HueDocuments;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Application;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.fs.StrictFiles;
import io.tenon.jobs.table.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A pipeline's compiled files and the jobs jar on the cluster. Each upload has a folder of its own,
 * {@code TIME-DIGEST}, which appears whole and is never changed.
 */
public final class Deployment {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final String SPARSE = "-sparse";
  private static final String JAR = "workflow/lib/tenon-jobs.jar";

  private final ClusterPipeline target;
  private final Path versions;
  private final FileSystem fileSystem;
  private final CodeFiles code;
  private final String digest;

  /** Compiles the pipeline, and uploads nothing yet. */
  public Deployment(ClusterPipeline target) throws IOException {
    this.target = target;
    versions = new Path(target.applications());
    fileSystem = versions.getFileSystem(target.configuration());
    code = new CodeFiles(fileSystem);
    // Without the rerun command, which differs with the folder that tenon is called from.
    Application unplaced = compile(target.applications(), "", false);
    StringBuilder jar = new StringBuilder();
    for (java.nio.file.Path file : target.cluster().jars(target.pipeline()).values()) {
      try (InputStream content = Files.newInputStream(file)) {
        jar.append(Digests.of(content));
      }
    }
    digest = Digests.of(jar.append(unplaced.files()).toString().getBytes(UTF_8)).substring(0, 12);
  }

  /** Uploads to a new folder. */
  public Application upload() throws IOException {
    target.reachInputs(List.of());
    guardFolders();
    return upload(false);
  }

  /** The user's latest upload of the pipeline as it is now, which is made if there is none. */
  public Application current() throws IOException {
    return current(false);
  }

  /** As {@link #current}, with a workflow that ends at once on the days in {@code passOver}. */
  public Application passingOverDays() throws IOException {
    return current(true);
  }

  /** Whether a job with these properties runs the pipeline as it is now. */
  public boolean isRunBy(Configuration job) {
    return job.get("application", "").matches(".*-" + digest + "(" + SPARSE + ")?");
  }

  private Application current(boolean sparse) throws IOException {
    guardFolders();
    List<FileStatus> latestFirst =
        Locations.children(fileSystem, versions).stream()
            .filter(version -> version.getPath().getName().endsWith(suffix(sparse)))
            .sorted(Comparator.reverseOrder())
            .toList();
    for (FileStatus version : latestFirst) {
      // Anyone can work out a digest, so a name alone does not say what a folder holds.
      if (code.isOwn(version)) {
        return at(version.getPath().getName(), sparse);
      }
    }
    return upload(sparse);
  }

  private void guardFolders() throws IOException {
    code.guard(versions.getParent());
    code.guard(versions);
  }

  private Application upload(boolean sparse) throws IOException {
    String version = TIME.format(Instant.now()) + suffix(sparse);
    Application application = at(version, sparse);
    application.warnings().forEach(warning -> Terminal.shared().say("warning: " + warning));
    Map<String, String> files = new TreeMap<>(application.files());
    files.putAll(HueDocuments.files(application));
    Path draft = new Path(versions, "_upload-" + UUID.randomUUID());
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        try (OutputStream out = code.create(new Path(draft, file.getKey()))) {
          out.write(file.getValue().getBytes(UTF_8));
        }
      }
      for (Map.Entry<String, java.nio.file.Path> jar :
          target.cluster().jars(target.pipeline()).entrySet()) {
        try (OutputStream out = code.create(new Path(draft, jar.getKey()))) {
          Files.copy(jar.getValue(), out);
        }
      }
      publish(draft, new Path(versions, version));
    } finally {
      fileSystem.delete(draft, true);
    }
    Terminal.shared()
        .say("Deployed " + target.pipeline().name() + " to " + application.site().application());
    return application;
  }

  private void publish(Path draft, Path folder) throws IOException {
    try {
      StrictFiles.of(target.configuration(), folder).rename(draft, folder);
    } catch (IOException refused) {
      // Another command may have uploaded the same files in the same second.
      if (!fileSystem.exists(new Path(folder, JAR))
          || !code.isOwn(fileSystem.getFileStatus(folder))) {
        throw refused;
      }
    }
  }

  private String suffix(boolean sparse) {
    return "-" + digest + (sparse ? SPARSE : "");
  }

  private Application at(String version, boolean sparse) {
    return compile(target.applications() + "/" + version, target.command("rerun"), sparse);
  }

  private Application compile(String folder, String rerun, boolean sparse) {
    Pipeline pipeline = target.pipeline();
    return Application.compile(
        pipeline, target.cluster().site(pipeline, target.warehouse(), folder, rerun, sparse));
  }
}
