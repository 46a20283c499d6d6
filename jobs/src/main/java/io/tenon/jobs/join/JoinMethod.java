package io.tenon.jobs.join;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.table.Strategy;
import java.io.IOException;

/** One strategy, ready to run on one pair of tables. */
interface JoinMethod {
  /** Its name and why it was chosen, as far as that is known so far. */
  Strategy strategy();

  Totals run(Engine engine) throws IOException;

  /**
   * What a method did.
   *
   * @param leftRead the left rows among all that were {@code read}
   * @param matched the left rows with a match, or -1 if the method cannot count them
   */
  record Totals(StageResult stage, long read, long leftRead, long filtered, long matched) {}
}
