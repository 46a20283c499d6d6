package io.tenon.jobs.aggregate;

import io.tenon.jobs.engine.Task;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.shuffle.ShuffleWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The map side: accumulates groups in memory, and sends them on whenever that is full.
 *
 * <p>After its group, a shuffled key has a tag. {@link #STATES} marks the group's columns and its
 * accumulators, and sorts first. Any other is the number, from 1, of a distinct aggregate, and one
 * of its values follows, so the reducer meets equal values together and needs no set.
 */
final class Combiner implements RowConsumer {
  static final String FILTERED = "filtered";
  static final int STATES = 0;

  /** Beyond this, a larger table combines little more and misses the CPU's caches more often. */
  private static final long MOST_MEMORY = 64L << 20;

  private final Aggregation aggregation;
  private final Aggregate[] aggregates;
  private final Task task;
  private final ShuffleWriter shuffle;
  private final long memory;
  private final ByteSink key = new ByteSink();
  private final ByteSink value = new ByteSink();
  private final List<Group> groups = new ArrayList<>();
  private KeyTable groupKeys = new KeyTable();
  private KeyTable sentValues = new KeyTable();
  private long groupBytes;
  private long filtered;

  private static final class Group {
    final byte[] columns;
    final Accumulator[] accumulators;

    Group(byte[] columns, Accumulator[] accumulators) {
      this.columns = columns;
      this.accumulators = accumulators;
    }
  }

  Combiner(Aggregation aggregation, Task task) {
    this.aggregation = aggregation;
    this.task = task;
    aggregates = aggregation.aggregates().toArray(Aggregate[]::new);
    shuffle = task.shuffle();
    // Half for the groups, and half for the distinct values.
    memory = Math.min(MOST_MEMORY, task.memory()) / 2;
  }

  @Override
  public void accept(Row row) throws IOException {
    if (!aggregation.keeps(row)) {
      filtered++;
      return;
    }
    key.clear();
    aggregation.writeGroupKey(row, key);
    int groupLength = key.length();
    int number = groupKeys.add(key.array(), 0, groupLength);
    Group group = number < groups.size() ? groups.get(number) : newGroup(row);
    for (int i = 0; i < aggregates.length; i++) {
      if (aggregates[i].isDistinct()) {
        sendDistinct(i, row, groupLength);
      } else {
        Object next = aggregates[i].valueOf(row);
        groupBytes += next == null ? 0 : group.accumulators[i].add(next);
      }
    }
    if (groupBytes + groupKeys.bytes() > memory) {
      sendGroups();
    }
  }

  @Override
  public void finish() throws IOException {
    sendGroups();
    task.count(FILTERED, filtered);
  }

  private Group newGroup(Row row) {
    value.clear();
    aggregation.writeGroupColumns(row, value);
    Accumulator[] accumulators = new Accumulator[aggregates.length];
    Arrays.setAll(accumulators, i -> aggregates[i].newAccumulator());
    Group group = new Group(value.toByteArray(), accumulators);
    groups.add(group);
    groupBytes += value.length() + (1L + aggregates.length) * Accumulator.BYTES;
    return group;
  }

  private void sendDistinct(int aggregate, Row row, int groupLength) throws IOException {
    key.truncate(groupLength);
    key.writeLong(aggregate + 1L);
    int known = sentValues.size();
    if (aggregates[aggregate].writeDistinctKey(row, key)
        && sentValues.add(key.array(), 0, key.length()) == known) {
      aggregates[aggregate].sendDistinct(shuffle, key, groupLength);
      if (sentValues.bytes() > memory) {
        sentValues = new KeyTable();
      }
    }
  }

  private void sendGroups() throws IOException {
    for (int number = 0; number < groups.size(); number++) {
      int groupLength = groupKeys.start(number + 1) - groupKeys.start(number);
      key.clear();
      key.write(groupKeys.array(), groupKeys.start(number), groupLength);
      key.writeLong(STATES);
      value.clear();
      value.write(groups.get(number).columns);
      for (Accumulator accumulator : groups.get(number).accumulators) {
        accumulator.writeState(value);
      }
      shuffle.write(key, groupLength, value.array(), 0, value.length());
    }
    groups.clear();
    groupKeys = new KeyTable();
    groupBytes = 0;
  }
}
