package io.tenon.jobs.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.RunFailedException;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * What an input's path stands for at one moment. No file but a manifest has been opened.
 *
 * @param location the path as the user gave it
 * @param matches the files and folders that the path itself names
 * @param published the folders, at or below the matches, that Tenon published
 * @param loose all other files, in name order
 */
public record Listing(
    String location, List<Path> matches, List<Published> published, List<TableFile> loose) {
  /** Lists Avro files, going by their manifest in published folders. */
  public static Listing ofTables(
      Configuration configuration, String path, Consumer<String> warnings) throws IOException {
    return new Lister(configuration, path, true, warnings).list();
  }

  /** Lists files of any kind. */
  public static Listing ofFiles(Configuration configuration, String path, Consumer<String> warnings)
      throws IOException {
    return new Lister(configuration, path, false, warnings).list();
  }

  public boolean isEmpty() {
    return published.isEmpty() && loose.isEmpty();
  }

  /** This listing, or a failure that gives the path that was tried. */
  public Listing requireFiles() {
    if (matches.isEmpty()) {
      throw new RunFailedException("Nothing matches " + location + ": no such file or folder");
    }
    if (isEmpty()) {
      throw new RunFailedException(
          "There are no files to read in "
              + location
              + ". Half-copied files, and names that start with _ or ., are passed over.");
    }
    return this;
  }

  /** The run id of a lone published table, or else a digest of run ids and files' particulars. */
  public String identity() {
    if (published.size() == 1 && loose.isEmpty()) {
      return published.get(0).manifest().runId();
    }
    StringBuilder all = new StringBuilder();
    published.forEach(version -> all.append(version.manifest().runId()).append('\0'));
    for (TableFile file : loose) {
      // The authority is left out: a name node may move without its files changing.
      all.append(file.uri().getPath()).append('\0');
      all.append(file.bytes()).append('\0').append(file.modified()).append('\0');
    }
    return "files-" + Digests.of(all.toString().getBytes(UTF_8));
  }
}
