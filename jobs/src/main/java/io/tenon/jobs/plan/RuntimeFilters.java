package io.tenon.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.key.RuntimeFilter;
import io.tenon.jobs.operator.Operator;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Has one side of a join computed first, so that its keys can filter the other side's tables. A
 * condition on one table then spares work wherever that table stands in the order of the joins.
 */
final class RuntimeFilters {
  /** A table this small is broadcast, whatever the other side lacks. */
  private static final long SMALL_BYTES = 16L << 20;

  /** So are this few rows of a larger one. */
  private static final long FEW_ROWS = 500_000;

  private static final long MOST_READ_IN_DRIVER = 512L << 20;
  private static final long MOST_FILTER_BYTES = 8L << 20;

  /** A filter takes at the most this part of a task's memory. */
  private static final int PARTS_OF_MEMORY = 32;

  /** Writing out the left side can repay itself if the right is no more times smaller. */
  private static final int COMPARABLE = 8;

  private static final double MOST_PASSING = 0.6;

  private final PlanNode.Join join;
  private final Map<String, Table> tables;
  private final StageRunner runner;

  /** The numbers of the key's columns that are whole numbers on both sides. */
  private final List<Integer> keys;

  private long rightRows = Long.MAX_VALUE;

  /** Computed again, it could have other rows than those whose keys have filtered the left. */
  private boolean rightIsWritten;

  RuntimeFilters(PlanNode.Join join, Map<String, Table> tables, StageRunner runner) {
    this.join = join;
    this.tables = tables;
    this.runner = runner;
    keys =
        IntStream.range(0, join.terms().leftKey().size())
            .filter(key -> isWhole(Side.LEFT, key) && isWhole(Side.RIGHT, key))
            .boxed()
            .toList();
  }

  /** Whether to compute the right side first. A join of two plain tables has its strategies. */
  boolean startsFromRight() {
    return canFilter(Side.RIGHT)
        && isComputed(Side.LEFT)
        && (isComputed(Side.RIGHT)
            ? !leftFiltersRight()
            : bytes(Side.RIGHT) <= Math.min(MOST_READ_IN_DRIVER, bytes(Side.LEFT)));
  }

  /** Whether the left side's keys are worth having, by all that is known of the right so far. */
  boolean leftFiltersRight() {
    boolean leftIsPlain = !isComputed(Side.LEFT) && !has(join.left(), RuntimeFilters::isRuntime);
    boolean rightIsLarge = bytes(Side.RIGHT) > SMALL_BYTES && rightRows > FEW_ROWS;
    return canFilter(Side.LEFT)
        && !rightIsWritten
        && join.terms().hint() == null
        && bytes(Side.RIGHT) * COMPARABLE >= bytes(Side.LEFT)
        && (isComputed(Side.RIGHT) || (rightIsLarge && !leftIsPlain));
  }

  /** The rows of a side, written out first unless the driver can well read them for their keys. */
  Fragment readable(Side source, Fragment rows, JoinPlanner planner) throws IOException {
    long most = source == Side.LEFT ? bytes(Side.RIGHT) / 2 : Long.MAX_VALUE;
    if (rows.isLocal()
        && rows.isRepeatable()
        && rows.bytes() <= Math.min(MOST_READ_IN_DRIVER, most)) {
      return rows;
    }
    rightIsWritten |= source == Side.RIGHT;
    return runner.restart(
        rows, Schemas.narrowed(join.side(source).schema(), planner.columnsRead(source)::contains));
  }

  /** The other side, filtered by the keys of the {@code source} side's rows where that helps. */
  PlanNode apply(Side source, Fragment rows) throws IOException {
    PlanNode target = join.side(source.other());
    if (runner.isUnwritten(rows) || rows.bytes() > MOST_READ_IN_DRIVER) {
      return target;
    }
    long memory = Engine.taskMemory(runner.configuration(), bytes(source.other()));
    Gatherer gatherer =
        new Gatherer(
            source,
            (int)
                Math.min(Math.min(MOST_FILTER_BYTES, memory / PARTS_OF_MEMORY), 8 * rows.bytes()));
    long read = rows.runInDriver(runner.configuration(), () -> true, gatherer, filtered -> {});
    if (source == Side.RIGHT) {
      rightRows = gatherer.rows;
    }
    // Of rows that an earlier stage wrote, it is not known how many were dropped.
    if (rows.sources().get(0).input() != null
        && (double) gatherer.rows > MOST_PASSING * (double) read) {
      return target;
    }
    for (int i = 0; i < keys.size(); i++) {
      RuntimeFilter filter = gatherer.filters.get(i);
      filter.shrink();
      target = RuntimeFilterPushdown.push(target, column(source.other(), keys.get(i)), filter);
    }
    return target;
  }

  private boolean canFilter(Side source) {
    PlanNode.JoinTerms terms = join.terms();
    return !keys.isEmpty()
        && terms.strategy() == JoinStrategy.AUTO
        && !terms.countsMatches()
        && !terms.type().keepsUnmatched(source.other())
        && has(join.side(source), RuntimeFilters::dropsRows);
  }

  private boolean isComputed(Side side) {
    return has(
        join.side(side),
        node -> node instanceof PlanNode.Join || node instanceof PlanNode.Aggregate);
  }

  /** The size of a side's largest table. */
  private long bytes(Side side) {
    return join.side(side).inputs().stream()
        .mapToLong(input -> requireNonNull(tables.get(input)).bytes())
        .max()
        .orElse(0);
  }

  private boolean isWhole(Side side, int key) {
    return RuntimeFilterPushdown.isWhole(join.side(side), column(side, key));
  }

  private int column(Side side, int key) {
    return join.terms().key(side).get(key).position();
  }

  private static boolean has(PlanNode node, Predicate<PlanNode> wanted) {
    return wanted.test(node) || node.children().stream().anyMatch(child -> has(child, wanted));
  }

  private static boolean isRuntime(PlanNode node) {
    return node instanceof PlanNode.RuntimeFiltered;
  }

  private static boolean dropsRows(PlanNode node) {
    return isRuntime(node)
        || (node instanceof PlanNode.Filter filter
            && Clause.saysMoreThanNotNull(filter.conditions()));
  }

  private final class Gatherer implements Operator {
    private final Side source;
    private final List<RuntimeFilter> filters;
    private long rows;

    Gatherer(Side source, int bytes) {
      this.source = source;
      filters = keys.stream().map(key -> new RuntimeFilter(bytes)).toList();
    }

    @Override
    public void push(Batch batch) {
      rows += batch.count();
      for (int i = 0; i < keys.size(); i++) {
        filters.get(i).add(batch.column(column(source, keys.get(i))), batch.rows(), batch.count());
      }
    }
  }
}
