package io.tenon.jobs.job;

import io.tenon.jobs.table.PartFile;
import io.tenon.jobs.table.RowCounts;
import io.tenon.jobs.table.Strategy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a plan staged.
 *
 * @param matched in a join, the share of left rows that had a match
 * @param details kept in the manifest
 */
public record Outcome(
    List<PartFile> files,
    RowCounts rows,
    @Nullable Strategy strategy,
    @Nullable Double matched,
    Map<String, String> details) {

  public Outcome(List<PartFile> files, RowCounts rows, @Nullable Strategy strategy) {
    this(files, rows, strategy, null, Map.of());
  }
}
