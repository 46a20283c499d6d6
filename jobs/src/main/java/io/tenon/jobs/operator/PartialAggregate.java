package io.tenon.jobs.operator;

import io.tenon.jobs.expr.Types;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.shuffle.ShuffleWriter;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.ConstantVector;
import io.tenon.jobs.vector.RowEncoder;
import io.tenon.jobs.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/**
 * The map side of an {@link Aggregation}: accumulates groups, and sends them on whenever memory is
 * full. If a full table has combined little, it keeps only a few from then on.
 */
public final class PartialAggregate implements Operator {
  /** Beyond this, a larger table combines little more and misses the CPU's caches more often. */
  private static final long MOST_MEMORY = 64L << 20;

  /** So many groups stay in the processor's cache, and are garbage before it is collected. */
  private static final int FEW_GROUPS = 4096;

  /** A large table is worth its cost if at least one row for so many groups needed it. */
  private static final int GROUPS_PER_DISTANT_ROW = 5;

  private static final int RECENT_BITS = 10;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** What {@code count(*)} counts. */
  private static final Vector EVERY_ROW = new ConstantVector(Types.LONG, 1L);

  /**
   * How an aggregate whose values are sent one by one makes a key of each, and what goes with it.
   */
  private record Sender(
      int tag, boolean distinct, KeyEncoder order, KeyEncoder key, RowEncoder value) {}

  private final List<AggregateCall> combined;
  private final List<Supplier<Accumulator>> makers;
  private final List<Integer> groupColumns;
  private final KeyEncoder groupKey;
  private final List<Sender> senders = new ArrayList<>();
  private final ShuffleWriter shuffle;
  private final long memory;
  private final ByteSink key = new ByteSink();
  private final ByteSink value = new ByteSink();
  private final Accumulator[][] ofRow = new Accumulator[Batch.CAPACITY][];
  // Groups with a few bytes, such as flags and codes, are found again by those bytes, with no key
  // made.
  private final long[] codes = new long[Batch.CAPACITY];
  private final long[] recentCodes = new long[1 << RECENT_BITS];
  private final Accumulator[][] recentGroups = new Accumulator[1 << RECENT_BITS][];
  private final List<byte[]> columnsOfGroups = new ArrayList<>();
  private final List<Accumulator[]> groups = new ArrayList<>();
  private KeyTable groupKeys = new KeyTable();
  private KeyTable sentValues = new KeyTable();
  private long groupBytes;
  private int mostGroups = Integer.MAX_VALUE;

  /** Rows whose group a table of {@link #FEW_GROUPS} would no longer have had. */
  private long distantRows;

  public PartialAggregate(Aggregation aggregation, ShuffleWriter shuffle, long memory) {
    this.shuffle = shuffle;
    // Half for the groups, and half for the distinct values.
    this.memory = Math.min(MOST_MEMORY, memory) / 2;
    List<AggregateCall> calls = aggregation.calls();
    combined = calls.stream().filter(call -> !call.isSentOneByOne()).toList();
    makers = combined.stream().map(AggregateCall::accumulators).toList();
    groupColumns = aggregation.group();
    groupKey = keyOf(aggregation, groupColumns);
    for (int i = 0; i < calls.size(); i++) {
      AggregateCall call = calls.get(i);
      if (call.isSentOneByOne()) {
        List<Integer> sent =
            call.function() == AggregateCall.Function.COUNT ? List.of() : call.arguments();
        senders.add(
            new Sender(
                i + 1,
                call.distinct(),
                new KeyEncoder(aggregation.input(), call.order()),
                keyOf(aggregation, call.arguments()),
                new RowEncoder(aggregation.columns(sent), sent)));
      }
    }
  }

  @Override
  public void push(Batch batch) throws IOException {
    findGroups(batch);
    for (int i = 0; i < combined.size(); i++) {
      accumulate(i, batch);
    }
    if (groupBytes + groupKeys.bytes() > memory || groups.size() > mostGroups) {
      if (distantRows * GROUPS_PER_DISTANT_ROW < groups.size()) {
        mostGroups = FEW_GROUPS;
      }
      sendGroups();
    }
  }

  @Override
  public void finish() throws IOException {
    sendGroups();
  }

  private static KeyEncoder keyOf(Aggregation aggregation, List<Integer> columns) {
    return new KeyEncoder(
        aggregation.input(),
        columns.stream().map(column -> new KeyColumn(column, false, false)).toList());
  }

  private void findGroups(Batch batch) throws IOException {
    senders.forEach(sender -> sender.value().bind(batch));
    int[] rows = batch.rows();
    Arrays.fill(codes, 0, batch.count(), senders.isEmpty() ? 1 : 0);
    for (int column : groupColumns) {
      batch.column(column).appendShortBytes(rows, batch.count(), codes);
    }
    for (int i = 0; i < batch.count(); i++) {
      int row = rows[i];
      int recent = (int) ((codes[i] * SPREAD) >>> (Long.SIZE - RECENT_BITS));
      if (codes[i] != 0 && recentCodes[recent] == codes[i]) {
        ofRow[i] = recentGroups[recent];
        continue;
      }
      key.clear();
      groupKey.encode(batch, row, key);
      int groupLength = key.length();
      int number = groupKeys.add(key.array(), 0, groupLength);
      distantRows += number < groups.size() - FEW_GROUPS ? 1 : 0;
      ofRow[i] = number < groups.size() ? groups.get(number) : newGroup(batch, row);
      recentCodes[recent] = codes[i];
      recentGroups[recent] = ofRow[i];
      for (int at = 0; at < senders.size(); at++) {
        sendValue(senders.get(at), batch, row, groupLength);
      }
    }
  }

  private void accumulate(int call, Batch batch) {
    AggregateCall aggregate = combined.get(call);
    int[] rows = batch.rows();
    int count = batch.count();
    Vector values =
        aggregate.arguments().isEmpty() ? EVERY_ROW : batch.column(aggregate.arguments().get(0));
    if (aggregate.function() == AggregateCall.Function.SUM
        || aggregate.function() == AggregateCall.Function.AVG) {
      values = values.flat(rows, count);
    }
    long growth = 0;
    for (int i = 0; i < count; i++) {
      if (!values.isNull(rows[i])) {
        growth += ofRow[i][call].add(values, rows[i]);
      }
    }
    groupBytes += growth;
  }

  private Accumulator[] newGroup(Batch batch, int row) {
    value.clear();
    for (int column : groupColumns) {
      writeGroupColumn(batch.column(column), row);
    }
    Accumulator[] accumulators = new Accumulator[makers.size()];
    Arrays.setAll(accumulators, i -> makers.get(i).get());
    columnsOfGroups.add(value.toByteArray());
    groups.add(accumulators);
    groupBytes += value.length() + (1L + accumulators.length) * Accumulator.BYTES;
    return accumulators;
  }

  /** Of 0.0 and -0.0, which share a group, it is always the first that is written. */
  private void writeGroupColumn(Vector column, int row) {
    Kind kind = column.type().kind();
    if ((kind == Kind.DOUBLE || kind == Kind.FLOAT) && column.get(row) instanceof Number number) {
      if (column.type().valueBranch() >= 0) {
        value.writeLong(column.type().valueBranch());
      }
      if (kind == Kind.FLOAT) {
        value.writeFloat(number.floatValue() + 0.0f);
      } else {
        value.writeDouble(number.doubleValue() + 0.0);
      }
    } else {
      column.write(row, value);
    }
  }

  private void sendValue(Sender sender, Batch batch, int row, int groupLength) throws IOException {
    key.truncate(groupLength);
    key.writeLong(sender.tag());
    int known = sentValues.size();
    sender.order().encode(batch, row, key);
    if (sender.key().encode(batch, row, key)
        && (!sender.distinct() || sentValues.add(key.array(), 0, key.length()) == known)) {
      Row sent = sender.value().bytes(row);
      shuffle.write(key, groupLength, sent.array(), sent.start(), sent.length());
      if (sentValues.bytes() > memory) {
        sentValues = new KeyTable();
      }
    }
  }

  private void sendGroups() throws IOException {
    Iterator<byte[]> columns = columnsOfGroups.iterator();
    Iterator<Accumulator[]> states = groups.iterator();
    groupKeys.forEachKey(
        (bytes, start, length) -> {
          key.clear();
          key.write(bytes, start, length);
          key.writeLong(Aggregation.STATES);
          value.clear();
          value.write(columns.next());
          for (Accumulator accumulator : states.next()) {
            accumulator.writeState(value);
          }
          shuffle.write(key, length, value.array(), 0, value.length());
        });
    columnsOfGroups.clear();
    groups.clear();
    Arrays.fill(recentCodes, 0);
    groupKeys = new KeyTable();
    groupBytes = 0;
    distantRows = 0;
  }
}
