package io.tenon.jobs.join;

import io.tenon.jobs.row.ByteSink;

/** The keys of one side of a join. It may claim a key that it lacks, but never denies one. */
interface KeySet {
  boolean mayHave(ByteSink key);
}
