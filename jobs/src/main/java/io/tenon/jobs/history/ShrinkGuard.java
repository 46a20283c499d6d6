package io.tenon.jobs.history;

import io.tenon.jobs.engine.Messages;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.error.RunFailedException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/** Stops a snapshot that would close most keys, which is what a failed export looks like. */
final class ShrinkGuard {
  private static final String OPEN = "open.";
  private static final String CLOSED = "closed.";

  private ShrinkGuard() {}

  /** Counts, in one reducer, the keys that were open before each day and those that it closes. */
  static final class Tally {
    private final List<LocalDate> days;
    private final long[] open;
    private final long[] closed;

    Tally(List<LocalDate> days) {
      this.days = days;
      open = new long[days.size()];
      closed = new long[days.size()];
    }

    void add(int day, boolean wasOpen, boolean isOpen) {
      open[day] += wasOpen ? 1 : 0;
      closed[day] += wasOpen && !isOpen ? 1 : 0;
    }

    void report(Task task) {
      for (int day = 0; day < days.size(); day++) {
        task.count(OPEN + days.get(day), open[day]);
        task.count(CLOSED + days.get(day), closed[day]);
      }
    }
  }

  /**
   * Refuses one of the {@code fresh} days. One whose input was applied before is only warned of.
   */
  static void check(
      Revision revision, Set<LocalDate> fresh, StageResult result, Messages messages) {
    for (LocalDate day : revision.probes()) {
      long open = result.count(OPEN + day);
      long closed = result.count(CLOSED + day);
      if (2 * closed <= open) {
        continue;
      }
      String keys = closed + " of the " + open + " open keys";
      if (fresh.contains(day)) {
        throw new RunFailedException(
            "The snapshot of "
                + day
                + " would close "
                + keys
                + ", which is more than half, so the history is unchanged. If they are really gone, add --allow-shrink. If the input holds only changes, use --mode delta");
      }
      messages.say(
          "Warning: the snapshot of " + day + ", which was applied before, closes " + keys);
    }
  }
}
