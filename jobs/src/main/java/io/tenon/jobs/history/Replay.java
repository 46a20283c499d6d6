package io.tenon.jobs.history;

import io.tenon.jobs.engine.Task;
import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;

/**
 * Walks through each key's days in order. On a day being applied, the key is what that day's input
 * says. On any other it is what the stored table says, which is exactly what that day's input once
 * said. So the result is that of a rebuild, in a time that does not grow with the number of days.
 */
final class Replay {
  private static final long NEVER = Long.MAX_VALUE;

  private final SortedRecords records;
  private final boolean snapshot;
  private final long[] applying;
  private final long[] probes;
  private final StoredVersion stored;
  private final DayRows rows;
  private final VersionWriter versions;
  private final ShrinkGuard.Tally tally;
  private final Task task;
  private boolean more;
  private boolean inKey;

  Replay(Revision revision, SortedRecords records, Task task) {
    this.records = records;
    this.task = task;
    snapshot = revision.rules().mode() == Rules.Mode.SNAPSHOT;
    applying = revision.applying().stream().mapToLong(LocalDate::toEpochDay).toArray();
    probes = revision.probes().stream().mapToLong(LocalDate::toEpochDay).toArray();
    stored = new StoredVersion(revision.stored(), revision.layout());
    rows = new DayRows(revision.rules(), revision.layout());
    versions =
        new VersionWriter(
            task.writer(revision.result()), snapshot ? null : task.writer(StoredHistory.RESTATED));
    tally = new ShrinkGuard.Tally(revision.probes());
  }

  void run() throws IOException {
    more = records.next();
    while (more) {
      versions.startKey(records.array(), records.keyStart(), records.groupLength());
      stored.clear();
      inKey = true;
      replayKey();
      versions.endKey();
    }
    tally.report(task);
  }

  private void replayKey() throws IOException {
    int probe = 0;
    while (true) {
      long day = Math.min(inKey ? Event.day(records) : NEVER, stored.validTo());
      if (probe < probes.length && probes[probe] <= day) {
        boolean wasOpen = versions.isOpen();
        replayDay(probes[probe]);
        tally.add(probe++, wasOpen, versions.isOpen());
      } else if (day != NEVER) {
        replayDay(day);
      } else {
        return;
      }
    }
  }

  private void replayDay(long day) throws IOException {
    stored.endOn(day);
    rows.clear();
    while (inKey && Event.day(records) == day) {
      Event event = Event.of(records);
      if (event == Event.VERSION) {
        stored.start(records.array(), records.valueStart(), records.valueLength());
      } else if (event == Event.ROW) {
        rows.add(records);
      }
      more = records.next();
      inKey = more && !records.startsGroup();
    }
    if (Arrays.binarySearch(applying, day) < 0) {
      versions.observe(day, stored.columns());
    } else if (snapshot || !rows.isEmpty()) {
      versions.observe(day, rows.last(day));
    }
  }
}
