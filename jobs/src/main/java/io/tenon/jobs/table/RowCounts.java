package io.tenon.jobs.table;

/** What became of the rows that a run read. */
public record RowCounts(long read, long written, long filtered, long skipped, long rejected) {}
