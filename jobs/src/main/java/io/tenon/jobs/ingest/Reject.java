package io.tenon.jobs.ingest;

import java.io.Serializable;

/**
 * Where a bad row is, and what is wrong with it. The column is empty if the whole row is at fault.
 */
record Reject(String file, long line, String column, String reason) implements Serializable {
  String describe() {
    return file
        + ", line "
        + line
        + (column.isEmpty() ? "" : ", column " + column)
        + ": "
        + reason
        + ".";
  }
}
