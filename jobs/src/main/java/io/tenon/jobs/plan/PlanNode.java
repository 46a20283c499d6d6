package io.tenon.jobs.plan;

import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.expr.Clock;
import io.tenon.jobs.expr.Projection;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.RuntimeFilter;
import io.tenon.jobs.operator.AggregateCall;
import io.tenon.jobs.operator.AsOf;
import io.tenon.jobs.operator.JoinType;
import io.tenon.jobs.operator.SecondarySort;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.operator.WindowCall;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What a job computes, as a tree of operators. Columns are known by their position. */
public sealed interface PlanNode {
  Schema schema();

  /** The nodes that it reads. */
  default List<PlanNode> children() {
    return List.of();
  }

  /** The same node over other children, which have the same schemas. */
  default PlanNode withChildren(List<PlanNode> children) {
    return this;
  }

  /** The names of the tables that are scanned at or below it. */
  default Set<String> inputs() {
    return this instanceof Scan scan
        ? Set.of(scan.input())
        : children().stream()
            .flatMap(child -> child.inputs().stream())
            .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** These rows, without those for which {@code where} is not true. Null keeps them all. */
  default PlanNode where(@Nullable String where, Clock clock) {
    if (where == null) {
      return this;
    }
    Clause condition = Clause.condition(where, schema(), clock, "--where");
    return new Filter(this, condition.expr().conjuncts().stream().map(condition::with).toList());
  }

  /** The columns of a select list. Null keeps them all. */
  default PlanNode select(@Nullable String select, Clock clock) {
    return Projection.selectsAll(select)
        ? this
        : new Project(this, Projection.compile(select, schema(), clock));
  }

  /** The table that the job knows by the name {@code input}. */
  record Scan(String input, Schema schema) implements PlanNode {}

  /**
   * The right side of a join that is never scanned.
   *
   * @param reason why it is looked up, for the manifest
   */
  record Lookup(KeyedStore store, String reason, Preparation preparation) implements PlanNode {
    /** What the driver must do before tasks can reach the store. */
    public interface Preparation {
      void prepare(Configuration configuration) throws IOException;
    }

    @Override
    public Schema schema() {
      return store.schema();
    }
  }

  /** The rows that meet every condition. Each sees only the rows that met those before it. */
  record Filter(PlanNode input, List<Clause> conditions) implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Filter(children.get(0), conditions);
    }

    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public Schema schema() {
      return input.schema();
    }
  }

  /** The rows whose value in a column passes a filter that an earlier stage's keys made. */
  record RuntimeFiltered(PlanNode input, int column, RuntimeFilter filter) implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new RuntimeFiltered(children.get(0), column, filter);
    }

    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public Schema schema() {
      return input.schema();
    }
  }

  /** A select list. */
  record Project(PlanNode input, Projection projection) implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Project(children.get(0), projection);
    }

    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public Schema schema() {
      return projection.schema();
    }
  }

  /** A join on equal keys, of which there may be none. See {@link JoinSpec} for its columns. */
  record Join(PlanNode left, PlanNode right, JoinTerms terms, Schema schema) implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Join(children.get(0), children.get(1), terms, schema);
    }

    public static Join of(PlanNode left, PlanNode right, JoinTerms terms) {
      JoinType type = terms.type();
      if (!type.pairs()) {
        return new Join(left, right, terms, left.schema());
      }
      List<Schema.Field> columns = new ArrayList<>();
      Set<String> names = new HashSet<>();
      for (Side side : Side.values()) {
        for (Schema.Field column : (side == Side.LEFT ? left : right).schema().getFields()) {
          String name = column.name();
          while (!names.add(name)) {
            name += "_";
          }
          Schema stored = column.schema();
          columns.add(
              Schemas.field(
                  name,
                  type.keepsUnmatched(side.other()) ? ValueType.nullable(stored) : stored,
                  null));
        }
      }
      return new Join(left, right, terms, Schemas.record("Pairs", columns));
    }

    @Override
    public List<PlanNode> children() {
      return List.of(left, right);
    }

    PlanNode side(Side side) {
      return side == Side.LEFT ? left : right;
    }

    /** Where a side's columns start among the join's. */
    int offset(Side side) {
      return side == Side.LEFT ? 0 : left.schema().getFields().size();
    }
  }

  /**
   * How two sides are joined.
   *
   * @param countsMatches whether the share of left rows that have a match must be known
   * @param condition what a pair must meet besides, over the left columns and then the right
   * @param hint the side to broadcast if it fits, whatever its size on disk
   */
  record JoinTerms(
      JoinType type,
      List<KeyColumn> leftKey,
      List<KeyColumn> rightKey,
      @Nullable AsOf asOf,
      JoinStrategy strategy,
      boolean countsMatches,
      @Nullable Clause condition,
      @Nullable Side hint) {
    public JoinTerms(
        JoinType type,
        List<KeyColumn> leftKey,
        List<KeyColumn> rightKey,
        @Nullable AsOf asOf,
        JoinStrategy strategy,
        boolean countsMatches) {
      this(type, leftKey, rightKey, asOf, strategy, countsMatches, null, null);
    }

    List<KeyColumn> key(Side side) {
      return side == Side.LEFT ? leftKey : rightKey;
    }
  }

  /** One row for each group: the columns at {@code group}, and then the value of each call. */
  record Aggregate(PlanNode input, List<Integer> group, List<AggregateCall> calls, Schema schema)
      implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Aggregate(children.get(0), group, calls, schema);
    }

    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }
  }

  /**
   * Each group's rows in order, whole in one file.
   *
   * @param top how many rows of each group are kept
   * @param rank the name of a last column that numbers each group's rows, if there is one
   * @param totalOrder whether the groups are ordered too, across files
   */
  record Sort(
      PlanNode input,
      List<KeyColumn> group,
      List<KeyColumn> order,
      long top,
      @Nullable String rank,
      boolean totalOrder)
      implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Sort(children.get(0), group, order, top, rank, totalOrder);
    }

    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public Schema schema() {
      return rank == null ? input.schema() : SecondarySort.ranked(input.schema(), rank);
    }
  }

  /** Rows that the plan itself holds, each as the values of its columns. */
  record Values(Schema schema, Iterable<List<@Nullable Object>> rows) implements PlanNode {}

  /** The rows of all its children, whose columns have the same types. */
  record Union(List<PlanNode> children) implements PlanNode {
    @Override
    public PlanNode withChildren(List<PlanNode> others) {
      return new Union(others);
    }

    @Override
    public Schema schema() {
      return children.get(0).schema();
    }
  }

  /** Each row once for each select list. Their columns have the same types. */
  record Expand(PlanNode input, List<Projection> lists) implements PlanNode {
    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Expand(children.get(0), lists);
    }

    @Override
    public Schema schema() {
      return lists.get(0).schema();
    }
  }

  /**
   * Each row once for each record in its column {@code array}, whose fields follow its own. See
   * {@link UnnestOperator}.
   */
  record Unnest(PlanNode input, int array, boolean outer, Schema schema) implements PlanNode {
    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Unnest(children.get(0), array, outer, schema);
    }
  }

  /** Each row, and after its own columns the value of each call over its partition. */
  record Window(
      PlanNode input,
      List<KeyColumn> partition,
      List<KeyColumn> order,
      List<WindowCall> calls,
      Schema schema)
      implements PlanNode {
    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Window(children.get(0), partition, order, calls, schema);
    }
  }

  /**
   * So many rows after the first {@code offset}: in order if its input is a sort of one group, and
   * else any.
   */
  record Limit(PlanNode input, long offset, long count) implements PlanNode {
    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Limit(children.get(0), offset, count);
    }

    @Override
    public Schema schema() {
      return input.schema();
    }
  }

  /** Rows that are computed once, however many nodes of this {@code id} the plan has. */
  record Shared(int id, PlanNode input) implements PlanNode {
    @Override
    public List<PlanNode> children() {
      return List.of(input);
    }

    @Override
    public PlanNode withChildren(List<PlanNode> children) {
      return new Shared(id, children.get(0));
    }

    @Override
    public Schema schema() {
      return input.schema();
    }
  }
}
