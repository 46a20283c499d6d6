package io.tenon.jobs.plan;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.key.RuntimeFilter;
import io.tenon.jobs.operator.Aggregation;
import io.tenon.jobs.operator.ExpandOperator;
import io.tenon.jobs.operator.FilterOperator;
import io.tenon.jobs.operator.HashJoin;
import io.tenon.jobs.operator.HotKey;
import io.tenon.jobs.operator.JoinExchange;
import io.tenon.jobs.operator.JoinOutput;
import io.tenon.jobs.operator.JoinSpec;
import io.tenon.jobs.operator.KeyFilter;
import io.tenon.jobs.operator.LimitOperator;
import io.tenon.jobs.operator.Operator;
import io.tenon.jobs.operator.PartialAggregate;
import io.tenon.jobs.operator.ProjectOperator;
import io.tenon.jobs.operator.RowAdapter;
import io.tenon.jobs.operator.RuntimeFilterOperator;
import io.tenon.jobs.operator.SecondarySort;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.operator.UnnestOperator;
import io.tenon.jobs.operator.WriteOperator;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One operator of a stage, as data: it travels to tasks, and it is what {@code --explain} prints.
 */
sealed interface Step extends Serializable {
  /** The totals that steps count. */
  String FILTERED = "filtered";

  String JOINED = "join.left-rows";
  String MATCHED = "join.matched";

  /** A step that sends its rows to the shuffle or to a file has no use for {@code next}. */
  Operator open(Operator next, Task task) throws IOException;

  String describe();

  /** A step that needs nothing of a task, so that a driver can run it too. */
  sealed interface Local extends Step {
    Operator open(Operator next, LongConsumer reportFiltered);

    @Override
    default Operator open(Operator next, Task task) throws IOException {
      return open(next, filtered(task));
    }
  }

  static LongConsumer filtered(Task task) {
    return rows -> task.count(FILTERED, rows);
  }

  static JoinOutput output(JoinSpec spec, Operator next, Task task) {
    return new JoinOutput(
        spec, task, rows -> task.count(MATCHED, spec.countsMatches() ? rows : 0), next);
  }

  record Filter(List<Clause> conditions) implements Local {
    @Override
    public Operator open(Operator next, LongConsumer reportFiltered) {
      return new FilterOperator(conditions, reportFiltered, next);
    }

    @Override
    public String describe() {
      return "filter by " + text();
    }

    String text() {
      return conditions.stream().map(Clause::describe).collect(Collectors.joining("; "));
    }
  }

  record Project(ProjectOperator.Spec spec) implements Local {
    @Override
    public Operator open(Operator next, LongConsumer reportFiltered) {
      return new ProjectOperator(spec, next);
    }

    @Override
    public String describe() {
      return "keep "
          + spec.copied().size()
          + " column(s)"
          + spec.computed().stream()
              .map(column -> ", compute " + column.clause().describe())
              .collect(Collectors.joining());
    }
  }

  record Expand(List<ProjectOperator.Spec> lists) implements Local {
    @Override
    public Operator open(Operator next, LongConsumer reportFiltered) {
      return new ExpandOperator(lists, next);
    }

    @Override
    public String describe() {
      return "give each row " + lists.size() + " times, once for each grouping";
    }
  }

  record Unnest(UnnestOperator.Spec spec) implements Local {
    @Override
    public Operator open(Operator next, LongConsumer reportFiltered) {
      return new UnnestOperator(spec, next);
    }

    @Override
    public String describe() {
      return "give each row once for each item of an array";
    }
  }

  /** Applies a runtime filter, which the driver holds and tasks load. */
  final class KeepKeys implements Local {
    private static final long serialVersionUID = 1;

    private final int column;
    private final String name;
    private final String broadcast;
    private final transient RuntimeFilter inDriver;

    KeepKeys(Schema.Field column, String broadcast, RuntimeFilter filter) {
      this.column = column.pos();
      this.broadcast = broadcast;
      name = column.name();
      inDriver = filter;
    }

    @Override
    public Operator open(Operator next, LongConsumer reportFiltered) {
      return new RuntimeFilterOperator(column, inDriver, next);
    }

    @Override
    public Operator open(Operator next, Task task) throws IOException {
      return new RuntimeFilterOperator(
          column, task.broadcast(broadcast, RuntimeFilter.class, RuntimeFilter::from), next);
    }

    @Override
    public String describe() {
      return "keep the rows whose " + name + " a later join may match";
    }
  }

  /** Applies to the rows of each task apart. */
  record Limit(long offset, long count) implements Step {
    @Override
    public Operator open(Operator next, Task task) {
      return new LimitOperator(offset, count, next);
    }

    @Override
    public String describe() {
      return "keep "
          + (count == Long.MAX_VALUE ? "all" : count)
          + " row(s)"
          + (offset == 0 ? "" : " after the first " + offset);
    }
  }

  /** Counts the left rows that enter a join. */
  record CountJoined() implements Step {
    @Override
    public Operator open(Operator next, Task task) {
      return new Operator() {
        @Override
        public void push(Batch batch) throws IOException {
          task.count(JOINED, batch.count());
          next.push(batch);
        }

        @Override
        public void finish() throws IOException {
          next.finish();
        }
      };
    }

    @Override
    public String describe() {
      return "count the left rows";
    }
  }

  /** Probes the hash table of a broadcast side. */
  record Probe(JoinSpec spec, Side side, String broadcast, String build) implements Step {
    /** A faster index may take this part of the memory that the broadcasts leave. */
    private static final int PARTS_OF_MEMORY = 32;

    @Override
    public Operator open(Operator next, Task task) throws IOException {
      KeyTable table =
          task.broadcast(
              broadcast,
              KeyTable.class,
              file ->
                  spec.side(side).newKeys().isNumber()
                      ? KeyTable.overNumbers(file, task.memory() / PARTS_OF_MEMORY)
                      : KeyTable.over(file, hash -> {}));
      return new HashJoin(side, table, output(spec, next, task));
    }

    @Override
    public String describe() {
      return spec.type() + " map join: probe the broadcast of " + build;
    }
  }

  /** Looks each row's key up in a store. The left side's carried rows include their key. */
  record LookUp(JoinSpec spec, KeyedStore store) implements Step {
    @Override
    public Operator open(Operator next, Task task) throws IOException {
      JoinOutput output = output(spec, next, task);
      Row right = new Row(store.schema());
      Schema left = spec.left().carried();
      RowConsumer lookups =
          store.open(
              task,
              left,
              spec.left().key(),
              (row, rights, count) -> output.meet(row, right, rights, count));
      return new RowAdapter(
          left,
          new RowConsumer() {
            @Override
            public void accept(Row row) throws IOException {
              lookups.accept(row);
            }

            @Override
            public void finish() throws IOException {
              lookups.finish();
              output.finish();
            }
          });
    }

    @Override
    public String describe() {
      return spec.type() + " join: look keys up in " + store.describe();
    }
  }

  /** The broadcast of the other side's keys in a semi-join. */
  record KeyBroadcast(String name, boolean exact) implements Serializable {}

  /**
   * Sends one side of a join to the reducers. The rows that it settles itself go on to the next
   * step.
   */
  record ExchangeForJoin(
      JoinSpec spec, Side side, @Nullable KeyBroadcast keys, List<HotKey> hotKeys, int reducers)
      implements Step {
    @Override
    public Operator open(Operator next, Task task) throws IOException {
      KeyFilter filter =
          keys == null
              ? null
              : task.broadcast(
                  keys.name(),
                  KeyFilter.class,
                  keys.exact() ? KeyFilter::exact : KeyFilter::approximate);
      return new JoinExchange(
          side,
          filter,
          new JoinExchange.Routing(task.shuffle(), reducers, hotKeys, task.number()),
          output(spec, next, task));
    }

    @Override
    public String describe() {
      return "shuffle as the "
          + side.word()
          + " side"
          + (keys == null ? "" : " those rows whose key the other side may have");
    }
  }

  record ExchangeForSort(SecondarySort sort) implements Step {
    @Override
    public Operator open(Operator next, Task task) {
      return sort.exchange(task.shuffle(), task.memory(), filtered(task));
    }

    @Override
    public String describe() {
      return "shuffle "
          + Schemas.storedColumns(sort.carried()).size()
          + " of "
          + sort.input().getFields().size()
          + " columns, by group and order";
    }
  }

  record ExchangeForAggregate(Aggregation aggregation) implements Step {
    @Override
    public Operator open(Operator next, Task task) {
      return new PartialAggregate(aggregation, task.shuffle(), task.memory());
    }

    @Override
    public String describe() {
      return "combine by group, and shuffle the groups";
    }
  }

  /** Writes the keys of its rows, leaving out the repeats that it can remember. */
  record WriteKeys(JoinSpec.Input side, Channel channel) implements Step {
    @Override
    public Operator open(Operator next, Task task) {
      RowWriter out = task.writer(channel);
      KeyTable seen = new KeyTable();
      return side.keys(
          (key, start, length) -> {
            if (seen.find(key, start, length) < 0) {
              if (seen.bytes() < task.memory() / 4) {
                seen.add(key, start, length);
              }
              out.buffer().writeSized(key, start, length);
              out.endRow();
            }
          });
    }

    @Override
    public String describe() {
      return "write the keys";
    }
  }

  record Write(Channel channel) implements Step {
    @Override
    public Operator open(Operator next, Task task) {
      return new WriteOperator(channel.schema(), task.writer(channel));
    }

    @Override
    public String describe() {
      return channel.temporary() ? "write the rows for a later stage" : "write the result";
    }
  }
}
