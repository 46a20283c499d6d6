package io.tenon.jobs.join;

import java.util.Locale;

/** How a join's rows meet. */
enum JoinStrategy {
  AUTO,
  MAP,
  HBASE,
  SEMI,
  REDUCE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
