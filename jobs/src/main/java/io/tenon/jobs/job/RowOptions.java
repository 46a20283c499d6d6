package io.tenon.jobs.job;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a job's rows and columns. */
public final class RowOptions {
  @Option(
      names = "--select",
      paramLabel = "EXPRS",
      description = "The columns to write, as in SQL: 'city, flow / 1024 as mb'.")
  public @Nullable String select;

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "The rows to keep, as in SQL: 'flow > 0 and city is not null'.")
  public @Nullable String where;
}
