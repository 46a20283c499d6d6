package io.tenon.jobs.history;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.GroupReducer;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The reduce side: one change to a history, as it travels to tasks.
 *
 * @param stored the schema of the table being changed
 * @param applying the days whose input is added or replaced
 * @param probes the days on which any key can change without a record of its own. In snapshot mode
 *     they are the days being applied, where a key may be absent, and the applied day after each,
 *     where its stored state takes over again. In delta mode there are none
 */
record Revision(
    Rules rules, Layout layout, Schema stored, List<LocalDate> applying, List<LocalDate> probes)
    implements GroupReducer {
  static Revision of(
      Rules rules, Layout layout, Schema stored, List<LocalDate> applying, AppliedDays after) {
    TreeSet<LocalDate> all = new TreeSet<>(after.identities().keySet());
    List<LocalDate> probes =
        rules.mode() == Rules.Mode.DELTA
            ? List.of()
            : applying.stream()
                .flatMap(day -> Stream.of(day, all.higher(day)))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    return new Revision(rules, layout, stored, applying, probes);
  }

  Channel result() {
    return Channel.result(layout.tableSchema());
  }

  @Override
  public void reduce(SortedRecords records, Task task) throws IOException {
    new Replay(this, records, task).run();
  }
}
