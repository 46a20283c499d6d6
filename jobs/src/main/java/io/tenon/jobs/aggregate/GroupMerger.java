package io.tenon.jobs.aggregate;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.GroupReducer;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.expr.Projection;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;
import java.util.Arrays;

/** The reduce side: merges what {@link Combiner} sent, holding one group at a time. */
record GroupMerger(Query query, Channel result) implements GroupReducer {
  @Override
  public void reduce(SortedRecords records, Task task) throws IOException {
    Group group = new Group(new Aggregation(query), task.writer(result));
    boolean open = false;
    while (records.next()) {
      if (records.startsGroup()) {
        if (open) {
          group.write();
        }
        group.start(records);
        open = true;
      }
      group.add(records);
    }
    if (open || query.group().isEmpty()) {
      group.write();
    }
  }

  private static final class Group {
    private final Aggregate[] aggregates;
    private final Accumulator[] accumulators;
    private final Projection projection;
    private final RowWriter out;
    private final Row columns;
    private final Row grouped;
    private final ByteCursor cursor = new ByteCursor();
    private final ByteSink row = new ByteSink();
    private final ByteSink lastValueKey = new ByteSink();

    Group(Aggregation aggregation, RowWriter out) {
      this.out = out;
      aggregates = aggregation.aggregates().toArray(Aggregate[]::new);
      accumulators = new Accumulator[aggregates.length];
      projection = aggregation.result();
      columns = new Row(aggregation.groupSchema());
      grouped = new Row(aggregation.groupedSchema());
      reset();
    }

    void start(SortedRecords first) {
      row.write(
          first.array(),
          first.valueStart(),
          columns.at(first.array(), first.valueStart()).length());
    }

    void add(SortedRecords record) {
      byte[] bytes = record.array();
      int tagStart = record.keyStart() + record.groupLength();
      int keyEnd = record.keyStart() + record.keyLength();
      int tag = cursor.at(bytes, tagStart).readInt();
      if (tag == Combiner.STATES) {
        cursor.at(bytes, columns.at(bytes, record.valueStart()).end());
        for (Accumulator accumulator : accumulators) {
          accumulator.mergeState(cursor);
        }
      } else if (!Arrays.equals(
          bytes, tagStart, keyEnd, lastValueKey.array(), 0, lastValueKey.length())) {
        lastValueKey.clear();
        lastValueKey.write(bytes, tagStart, keyEnd - tagStart);
        accumulators[tag - 1].add(aggregates[tag - 1].readDistinct(bytes, record.valueStart()));
      }
    }

    void write() throws IOException {
      for (int i = 0; i < aggregates.length; i++) {
        aggregates[i].writeResult(accumulators[i], row);
      }
      projection.write(grouped.at(row.array(), 0), out.buffer());
      out.endRow();
      reset();
    }

    private void reset() {
      row.clear();
      lastValueKey.clear();
      Arrays.setAll(accumulators, i -> aggregates[i].newAccumulator());
    }
  }
}
