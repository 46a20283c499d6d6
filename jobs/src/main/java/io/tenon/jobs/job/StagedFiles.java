package io.tenon.jobs.job;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.publish.Publication;
import io.tenon.jobs.table.BlockWriter;
import io.tenon.jobs.table.PartFile;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The Avro files in a run's staged folder. */
final class StagedFiles {
  private StagedFiles() {}

  /**
   * The files that the manifest will name. A result with no rows gets one file, from which any
   * reader can take its schema. Hive reads whatever lies in the folder, so it may hold no others.
   */
  static List<PartFile> complete(
      Publication publication, Outcome outcome, Schema schema, String codec) throws IOException {
    List<PartFile> files = new ArrayList<>(outcome.files());
    if (files.isEmpty()) {
      String name = "part-00000-" + publication.runId() + ".avro";
      BlockWriter empty =
          new BlockWriter(
              publication.files().create(new Path(publication.staged(), name)), schema, codec);
      empty.close();
      files.add(new PartFile(name, 0, empty.bytes()));
    }
    files.sort(Comparator.comparing(PartFile::name));
    Map<String, Long> promised = new TreeMap<>();
    files.forEach(file -> promised.put(file.name(), file.bytes()));
    Map<String, Long> present = new TreeMap<>();
    for (FileStatus entry :
        Locations.children(publication.files().fileSystem(), publication.staged())) {
      if (!Locations.isHidden(entry.getPath().getName())) {
        present.put(entry.getPath().getName(), entry.getLen());
      }
    }
    if (!present.equals(promised)) {
      throw new RunFailedException(
          "The staged files are not those that the tasks reported, so nothing was published. Staged: "
              + present
              + ". Reported: "
              + promised);
    }
    return List.copyOf(files);
  }

  /** The staged result as a table that checks can read. */
  static Table table(Publication publication, List<PartFile> parts, Schema schema) {
    List<TableFile> files = new ArrayList<>();
    for (PartFile part : parts) {
      URI uri = Locations.child(publication.staged(), part.name()).toUri();
      files.add(new TableFile(uri, part.bytes(), 0, part.rows()));
    }
    return new Table("the staged result", schema, files, null);
  }
}
