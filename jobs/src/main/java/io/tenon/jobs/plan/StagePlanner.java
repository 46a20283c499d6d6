package io.tenon.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.expr.Projection;
import io.tenon.jobs.format.PartitionPruning;
import io.tenon.jobs.format.Scan;
import io.tenon.jobs.operator.Aggregation;
import io.tenon.jobs.operator.ProjectOperator;
import io.tenon.jobs.operator.SecondarySort;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.operator.UnnestOperator;
import io.tenon.jobs.operator.Window;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.shuffle.ShuffleOrder;
import io.tenon.jobs.table.ChosenStrategy;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a plan into stages, from its tables upwards, and keeps only the columns that are needed. A
 * stage runs as soon as it is complete, so what reads it is planned from its real size.
 */
final class StagePlanner {
  // A boundary that is cut short is still a prefix of a group, and so never divides one.
  private static final int LONGEST_BOUNDARY = 128;
  private static final int MOST_BOUNDARIES = 4096;

  private final Map<String, Table> tables;
  private final StageRunner runner;
  private final @Nullable String leanReason;
  private final List<ChosenStrategy> strategies = new ArrayList<>();
  private final Map<Integer, Table> shared = new HashMap<>();
  private @Nullable String memoryRisk;

  /**
   * With a {@code leanReason}, every join that may choose takes the reduce join, for that reason.
   */
  StagePlanner(Map<String, Table> tables, StageRunner runner, @Nullable String leanReason) {
    this.tables = tables;
    this.runner = runner;
    this.leanReason = leanReason;
  }

  /** The strategies of the joins and sorts so far. */
  List<ChosenStrategy> strategies() {
    return strategies;
  }

  /**
   * The name of a strategy that was chosen freely, and that needs more memory than the reduce join.
   */
  Optional<String> memoryRisk() {
    return Optional.ofNullable(memoryRisk);
  }

  /** The open stage that gives the {@code needed} columns of {@code node}. */
  Fragment cut(PlanNode node, Set<Integer> needed) throws IOException {
    if (node instanceof PlanNode.Scan scan) {
      return scan(scan, needed, List.of());
    }
    if (node instanceof PlanNode.Filter filter) {
      Set<Integer> read = new TreeSet<>(needed);
      filter.conditions().forEach(condition -> read.addAll(condition.expr().columns().keySet()));
      Fragment rows =
          filter.input() instanceof PlanNode.Scan scan
              ? scan(scan, read, filter.conditions())
              : cut(filter.input(), read);
      return rows.add(new Step.Filter(filter.conditions()));
    }
    if (node instanceof PlanNode.RuntimeFiltered filtered) {
      return runtimeFiltered(filtered, needed);
    }
    if (node instanceof PlanNode.Project project) {
      return cut(project.input(), readBy(List.of(project.projection()), needed))
          .add(new Step.Project(ProjectOperator.Spec.of(project.projection(), needed::contains)));
    }
    if (node instanceof PlanNode.Join join) {
      return join(join, needed);
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (node instanceof PlanNode.Sort sort) {
      return sort(sort, needed);
    }
    if (node instanceof PlanNode.Values values) {
      return Fragment.reading(runner.table(values));
    }
    if (node instanceof PlanNode.Union union) {
      return union(union, needed);
    }
    if (node instanceof PlanNode.Expand expand) {
      return cut(expand.input(), readBy(expand.lists(), needed))
          .add(
              new Step.Expand(
                  expand.lists().stream()
                      .map(list -> ProjectOperator.Spec.of(list, needed::contains))
                      .toList()));
    }
    if (node instanceof PlanNode.Unnest unnest) {
      return unnest(unnest, needed);
    }
    if (node instanceof PlanNode.Window window) {
      return window(window, needed);
    }
    if (node instanceof PlanNode.Limit limit) {
      return limit(limit, needed);
    }
    if (node instanceof PlanNode.Shared once) {
      if (!shared.containsKey(once.id())) {
        shared.put(
            once.id(), runner.restart(cut(once.input(), allOf(once)), once.schema()).table());
      }
      return Fragment.reading(requireNonNull(shared.get(once.id())));
    }
    throw new IllegalArgumentException("Only the right side of a join can be looked up");
  }

  /** The filter that follows a scan tells it which partitions and groups of rows to leave out. */
  private Fragment scan(PlanNode.Scan node, Set<Integer> needed, List<Clause> filter) {
    Table table = requireNonNull(tables.get(node.input()));
    Fragment rows =
        Fragment.reading(
            node.input(), table, new Scan(table.schema(), new TreeSet<>(needed), filter));
    if (table.isPartitioned()) {
      PartitionPruning.of(table.schema(), filter).ifPresent(rows::keep);
    }
    return rows;
  }

  static Set<Integer> allOf(PlanNode node) {
    return IntStream.range(0, node.schema().getFields().size()).boxed().collect(Collectors.toSet());
  }

  private static Set<Integer> readBy(List<Projection> lists, Set<Integer> needed) {
    Set<Integer> read = new TreeSet<>();
    for (Projection list : lists) {
      needed.forEach(column -> read.addAll(list.columns().get(column).expr().columns().keySet()));
    }
    return read;
  }

  /** The needed columns that a node passes on from its {@code input}. */
  private static Set<Integer> passedOn(PlanNode input, Set<Integer> needed) {
    return new TreeSet<>(new TreeSet<>(needed).headSet(input.schema().getFields().size()));
  }

  /** The {@code read} columns of {@code node}, in a stage that has not had its shuffle. */
  private Fragment unshuffled(PlanNode node, Set<Integer> read) throws IOException {
    Fragment rows = cut(node, read);
    return rows.isShuffled()
        ? runner.restart(rows, Schemas.narrowed(node.schema(), read::contains))
        : rows;
  }

  /** The parts share a stage, as far as their broadcasts fit one budget. */
  private Fragment union(PlanNode.Union union, Set<Integer> needed) throws IOException {
    List<Fragment> parts = new ArrayList<>();
    for (PlanNode child : union.children()) {
      parts.add(unshuffled(child, needed));
      Fragment all = Fragment.of(parts);
      if (all.broadcastMemory() > Engine.taskMemory(runner.configuration(), all.bytes())) {
        parts.add(
            runner.restart(
                parts.remove(parts.size() - 1),
                Schemas.narrowed(child.schema(), needed::contains)));
      }
    }
    return Fragment.of(parts).named("union");
  }

  private Fragment unnest(PlanNode.Unnest node, Set<Integer> needed) throws IOException {
    Set<Integer> read = passedOn(node.input(), needed);
    Schema carried = Schemas.narrowed(node.input().schema(), read::contains);
    read.add(node.array());
    List<Schema> item =
        Schemas.parts(node.schema()).stream().skip(carried.getFields().size()).toList();
    return cut(node.input(), read)
        .add(new Step.Unnest(new UnnestOperator.Spec(carried, node.array(), item, node.outer())));
  }

  private Fragment window(PlanNode.Window node, Set<Integer> needed) throws IOException {
    Schema input = node.input().schema();
    Set<Integer> read = passedOn(node.input(), needed);
    node.calls().forEach(call -> read.addAll(call.columns()));
    node.order().forEach(key -> read.add(key.position()));
    SecondarySort sort =
        new SecondarySort(
            input,
            node.partition(),
            node.order(),
            Schemas.narrowed(input, read::contains),
            Long.MAX_VALUE,
            false);
    node.partition().forEach(key -> read.add(key.position()));
    return shuffle(
        unshuffled(node.input(), read).named("window"),
        sort,
        false,
        new Merge.OfWindow(new Window(sort, node.calls())));
  }

  /** Unless one reducer has all the rows, each task sends its first to one that then chooses. */
  private Fragment limit(PlanNode.Limit node, Set<Integer> needed) throws IOException {
    Fragment rows = cut(node.input(), needed);
    if (!rows.hasOneWriter()) {
      long most = Math.max(node.count(), node.offset() + node.count());
      Schema carried = Schemas.narrowed(node.schema(), needed::contains);
      rows.add(new Step.Limit(0, most));
      SecondarySort sort =
          new SecondarySort(node.schema(), List.of(), List.of(), carried, Long.MAX_VALUE, false);
      rows =
          shuffle(
              (rows.isShuffled() ? runner.restart(rows, carried) : rows).named("limit"),
              sort,
              false,
              new Merge.OfSort(sort));
    }
    return rows.add(new Step.Limit(node.offset(), node.count()));
  }

  private Fragment join(PlanNode.Join join, Set<Integer> needed) throws IOException {
    JoinPlanner planner = new JoinPlanner(join, needed, runner);
    Fragment joined =
        join.right() instanceof PlanNode.Lookup lookup
            ? planner.lookUp(cut(join.left(), planner.columnsRead(Side.LEFT)), lookup)
            : joinBothSides(join, planner);
    ChosenStrategy strategy = planner.strategy();
    strategies.add(strategy);
    if (planner.hasLeanerChoice()) {
      memoryRisk = strategy.name();
    }
    return joined;
  }

  private Fragment joinBothSides(PlanNode.Join join, JoinPlanner planner) throws IOException {
    RuntimeFilters filters = new RuntimeFilters(join, tables, runner);
    PlanNode leftNode = join.left();
    Fragment right = null;
    if (leanReason == null && filters.startsFromRight()) {
      right =
          filters.readable(Side.RIGHT, cut(join.right(), planner.columnsRead(Side.RIGHT)), planner);
      leftNode = filters.apply(Side.RIGHT, right);
    }
    Fragment left = cut(leftNode, planner.columnsRead(Side.LEFT));
    if (leanReason == null && filters.leftFiltersRight()) {
      left = filters.readable(Side.LEFT, left, planner);
      right = cut(filters.apply(Side.LEFT, left), planner.columnsRead(Side.RIGHT));
    }
    return planner.join(
        left,
        right != null ? right : cut(join.right(), planner.columnsRead(Side.RIGHT)),
        leanReason);
  }

  private Fragment runtimeFiltered(PlanNode.RuntimeFiltered node, Set<Integer> needed)
      throws IOException {
    Set<Integer> read = new TreeSet<>(needed);
    read.add(node.column());
    Fragment rows = cut(node.input(), read);
    return rows.add(
        new Step.KeepKeys(
            node.schema().getFields().get(node.column()),
            runner.broadcast(rows, new BroadcastFile(node.filter().toBytes())),
            node.filter()));
  }

  private Fragment aggregate(PlanNode.Aggregate node) throws IOException {
    Set<Integer> read = new TreeSet<>(node.group());
    node.calls().forEach(call -> read.addAll(call.columns()));
    Schema input = Schemas.narrowed(node.input().schema(), read::contains);
    Fragment mappers = unshuffled(node.input(), read);
    Aggregation aggregation = new Aggregation(input, node.group(), node.calls(), node.schema());
    long bytes = mappers.bytes();
    int reducers = node.group().isEmpty() ? 1 : runner.reducersFor(bytes, bytes, true);
    return mappers
        .named("aggregate")
        .add(new Step.ExchangeForAggregate(aggregation))
        .shuffle(
            new Fragment.Exchange(
                ShuffleOrder.GROUPED, reducers, bytes, new Merge.OfAggregate(aggregation)));
  }

  private Fragment sort(PlanNode.Sort node, Set<Integer> needed) throws IOException {
    Schema input = node.input().schema();
    int width = input.getFields().size();
    // Unused columns further left travel too, since they break ties. Those after the last used one
    // could only order rows that look alike.
    int last = needed.stream().filter(column -> column < width).max(Integer::compare).orElse(-1);
    Set<Integer> read =
        IntStream.rangeClosed(0, last).boxed().collect(Collectors.toCollection(TreeSet::new));
    Stream.concat(node.group().stream(), node.order().stream())
        .forEach(key -> read.add(key.position()));
    SecondarySort sort =
        new SecondarySort(
            input,
            node.group(),
            node.order(),
            Schemas.narrowed(input, column -> column <= last),
            node.top(),
            node.rank() != null);

    Fragment rows = cut(node.input(), read);
    boolean cannotSample = node.totalOrder() && !rows.isLocal();
    Fragment mappers =
        rows.isShuffled() || cannotSample
            ? runner.restart(rows, Schemas.narrowed(input, read::contains))
            : rows;
    ChosenStrategy strategy = sortStrategy(node);
    strategies.add(strategy);
    runner.explain(List.of("Secondary sort: " + strategy.reason()));
    return shuffle(mappers.named("sort"), sort, node.totalOrder(), new Merge.OfSort(sort));
  }

  private Fragment shuffle(Fragment mappers, SecondarySort sort, boolean totalOrder, Merge merge)
      throws IOException {
    boolean oneGroup = sort.group().isEmpty();
    // Ranges let even the one reducer of an ungrouped sort work through small buckets.
    List<byte[]> boundaries = oneGroup || totalOrder ? sampleKeys(sort, mappers) : null;
    long bytes = mappers.bytes();
    return mappers
        .add(new Step.ExchangeForSort(sort))
        .shuffle(
            new Fragment.Exchange(
                new ShuffleOrder(sort.carried(), boundaries),
                oneGroup ? 1 : runner.reducersFor(bytes, bytes, mappers.mayShrink()),
                bytes,
                merge));
  }

  private static ChosenStrategy sortStrategy(PlanNode.Sort node) {
    String spread =
        node.totalOrder()
            ? "groups go to reducers by sampled ranges"
            : "groups go to reducers by hash";
    return new ChosenStrategy(
        "secondary-sort",
        node.group().isEmpty()
            ? "the whole table is one group, so it goes to one reducer"
            : spread);
  }

  private List<byte[]> sampleKeys(SecondarySort sort, Fragment rows) throws IOException {
    List<byte[]> sample = new ArrayList<>();
    if (!runner.onlyExplains()) {
      rows.sample(
          runner.configuration(),
          sort.keys(
              (row, key, groupLength) -> {
                int length = sort.group().isEmpty() ? key.length() : groupLength;
                sample.add(Arrays.copyOf(key.array(), Math.min(length, LONGEST_BOUNDARY)));
              }));
    }
    sample.sort(Arrays::compareUnsigned);
    int kept = Math.min(sample.size(), MOST_BOUNDARIES);
    return IntStream.range(0, kept)
        .mapToObj(i -> sample.get((int) ((long) i * sample.size() / kept)))
        .toList();
  }
}
