package io.tenon.jobs.job;

import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Something that a call reads.
 *
 * @param flag the option that names it, without dashes
 * @param empty if given, the input is a table of this schema with no rows, whatever its path holds
 */
public record JobInput(String flag, Input.Form form, String path, @Nullable Schema empty) {
  public JobInput(String flag, Input.Form form, String path) {
    this(flag, form, path, null);
  }

  /** Whether this is someone else's HBase table, of which Tenon cannot tell the version. */
  public boolean isOutside() {
    return form == Input.Form.TABLE && path.startsWith("hbase:");
  }
}
