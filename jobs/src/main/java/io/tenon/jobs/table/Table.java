package io.tenon.jobs.table;

import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One version of an input table, with its files listed once and for all.
 *
 * @param location the path as the user gave it
 * @param schema the schema in which its rows are read, merged over all its files
 * @param manifest present if the input is exactly one folder that Tenon published
 */
public record Table(
    String location, Schema schema, List<TableFile> files, @Nullable Manifest manifest) {
  /** The size on disk. */
  public long bytes() {
    return files.stream().mapToLong(TableFile::bytes).sum();
  }
}
