package io.tenon.jobs.plan;

import io.tenon.jobs.engine.Broadcast;
import io.tenon.jobs.engine.Stage;
import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.format.Scan;
import io.tenon.jobs.format.TableScan;
import io.tenon.jobs.operator.Operator;
import io.tenon.jobs.shuffle.ShuffleOrder;
import io.tenon.jobs.table.Partition;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A stage that is still being put together. Operators join it for as long as they need no second
 * shuffle, so any number of filters and map joins share one pass, and one memory budget.
 */
final class Fragment {
  /**
   * A table, and what its mappers do.
   *
   * @param input the job's name for it, or null if an earlier stage wrote it
   */
  record Source(@Nullable String input, Table table, Scan scan, List<Step> steps) {}

  /**
   * The stage's one shuffle.
   *
   * @param bytes about how much of the input it takes
   */
  record Exchange(ShuffleOrder order, int reducers, long bytes, Merge merge) {}

  private final List<Source> sources = new ArrayList<>();
  private final List<Broadcast> broadcasts = new ArrayList<>();
  private final List<Step> afterExchange = new ArrayList<>();
  private @Nullable Exchange exchange;
  private String name = "select";
  private boolean waitsOnServer;

  private Fragment() {}

  /** A stage that reads what an earlier one wrote. */
  static Fragment reading(Table table) {
    return reading(null, table, Scan.of(table.schema()));
  }

  static Fragment reading(@Nullable String input, Table table, Scan scan) {
    Fragment fragment = new Fragment();
    fragment.sources.add(new Source(input, table, scan, new ArrayList<>()));
    return fragment;
  }

  /** One stage with the mappers of all, none of which may be shuffled yet. */
  static Fragment of(List<Fragment> parts) {
    Fragment all = new Fragment();
    for (Fragment part : parts) {
      all.sources.addAll(part.sources);
      all.broadcasts.addAll(part.broadcasts);
      all.waitsOnServer |= part.waitsOnServer;
    }
    return all;
  }

  /** Another stage that starts as this {@link #isLocal local} one does, and counts as no input. */
  Fragment copy() {
    Fragment copy = reading(null, table(), sources.get(0).scan());
    copy.sources.get(0).steps().addAll(sources.get(0).steps());
    copy.broadcasts.addAll(broadcasts);
    return copy;
  }

  Fragment add(Step step) {
    if (exchange == null) {
      sources.forEach(source -> source.steps().add(step));
    } else {
      afterExchange.add(step);
    }
    waitsOnServer |= step instanceof Step.LookUp;
    return this;
  }

  Fragment named(String stageName) {
    name = stageName;
    return this;
  }

  /** Ships a file for the steps that are added next, and returns its name. */
  String broadcast(URI file, long memory) {
    Broadcast broadcast = new Broadcast(file, memory, exchange != null);
    broadcasts.add(broadcast);
    return broadcast.name();
  }

  /** Ends the map side. Further steps run in the reducers. */
  Fragment shuffle(Exchange shuffle) {
    exchange = shuffle;
    return this;
  }

  boolean isShuffled() {
    return exchange != null;
  }

  /** Whether all its rows come from one reducer. */
  boolean hasOneWriter() {
    return exchange != null
        && exchange.reducers() == 1
        && !(exchange.merge() instanceof Merge.OfJoin);
  }

  String name() {
    return name;
  }

  /** Whether the driver can compute its rows by itself, to measure or to sample them. */
  boolean isLocal() {
    return exchange == null
        && sources.size() == 1
        && sources.get(0).steps().stream().allMatch(Step.Local.class::isInstance);
  }

  /** Whether a {@link #isLocal local} one gives the same rows when it is computed again. */
  boolean isRepeatable() {
    return sources.get(0).steps().stream().allMatch(Fragment::isRepeatable);
  }

  private static boolean isRepeatable(Step step) {
    if (step instanceof Step.Filter filter) {
      return filter.conditions().stream().allMatch(condition -> condition.expr().isDeterministic());
    }
    return step instanceof Step.KeepKeys
        || (step instanceof Step.Project project
            && project.spec().computed().stream()
                .allMatch(column -> column.clause().expr().isDeterministic()));
  }

  /** Whether its mappers combine rows, or drop them by a runtime filter. */
  boolean mayShrink() {
    return sources.stream()
        .flatMap(source -> source.steps().stream())
        .anyMatch(
            step -> step instanceof Step.ExchangeForAggregate || step instanceof Step.KeepKeys);
  }

  List<Source> sources() {
    return sources;
  }

  /** The table that its first mappers read. */
  Table table() {
    return sources.get(0).table();
  }

  /** The size of its input on disk. */
  long bytes() {
    return sources.stream().mapToLong(source -> source.table().bytes()).sum();
  }

  long broadcastMemory() {
    return broadcasts.stream().mapToLong(Broadcast::memory).sum();
  }

  /** The conditions that its first mappers apply. */
  List<String> filters() {
    return sources.get(0).steps().stream()
        .filter(Step.Filter.class::isInstance)
        .map(step -> ((Step.Filter) step).text())
        .toList();
  }

  /** Leaves out the files of its first table's partitions that are not {@code wanted}. */
  void keep(Predicate<Partition> wanted) {
    Source first = sources.get(0);
    sources.set(
        0, new Source(first.input(), first.table().keeping(wanted), first.scan(), first.steps()));
  }

  /**
   * Computes its rows in the driver, for as long as {@code more} says so, and tells how many its
   * table had. Only for one that {@link #isLocal}.
   */
  long runInDriver(
      Configuration configuration, BooleanSupplier more, Operator last, LongConsumer reportFiltered)
      throws IOException {
    return TableScan.scan(
        configuration, table(), sources.get(0).scan(), more, inDriver(last, reportFiltered));
  }

  private Operator inDriver(Operator last, LongConsumer reportFiltered) {
    Operator first = last;
    List<Step> steps = sources.get(0).steps();
    for (int i = steps.size() - 1; i >= 0; i--) {
      first = ((Step.Local) steps.get(i)).open(first, reportFiltered);
    }
    return first;
  }

  /** Pushes a sample of its rows. There is none unless it {@link #isLocal}. */
  void sample(Configuration configuration, Operator operator) throws IOException {
    if (isLocal()) {
      TableScan.sample(
          configuration, table(), sources.get(0).scan(), inDriver(operator, filtered -> {}));
    }
  }

  /**
   * About what share of its table's rows comes out. It is 1 unless they are seen to be filtered.
   */
  double passingShare(Configuration configuration) throws IOException {
    if (!isLocal() || sources.get(0).steps().stream().noneMatch(Fragment::dropsRows)) {
      return 1;
    }
    LongAdder read = new LongAdder();
    LongAdder passed = new LongAdder();
    Operator steps = inDriver(batch -> passed.add(batch.count()), filtered -> {});
    TableScan.sample(
        configuration,
        table(),
        sources.get(0).scan(),
        batch -> {
          read.add(batch.count());
          steps.push(batch);
        });
    return read.sum() == 0 ? 1 : passed.doubleValue() / read.doubleValue();
  }

  private static boolean dropsRows(Step step) {
    return step instanceof Step.KeepKeys
        || (step instanceof Step.Filter filter && Clause.saysMoreThanNotNull(filter.conditions()));
  }

  Stage toStage() {
    Stage stage = new Stage(name);
    for (Source source : sources) {
      List<Step> steps = new ArrayList<>(source.steps());
      if (exchange != null && exchange.merge() instanceof Merge.OfJoin) {
        steps.addAll(afterExchange); // For the rows that a mapper settles itself.
      }
      stage.scan(source.table(), source.scan(), new StepChain(steps));
    }
    broadcasts.forEach(stage::broadcast);
    if (waitsOnServer) {
      stage.waitingOnServer();
    }
    if (mayShrink()) {
      stage.shrinking();
    }
    if (exchange != null) {
      stage
          .shuffling(exchange.bytes())
          .reduce(
              exchange.order(),
              exchange.reducers(),
              new StepChain.After(exchange.merge(), new StepChain(afterExchange)));
    }
    return stage;
  }

  List<String> describe(int number) {
    List<String> lines = new ArrayList<>(List.of("Stage " + number + ": " + name));
    for (Source source : sources) {
      lines.add("  Mappers read " + source.table().location() + ", and");
      source.steps().forEach(step -> lines.add("    " + step.describe()));
    }
    if (exchange != null) {
      lines.add("  Reducers");
      lines.add("    " + exchange.merge().describe());
      afterExchange.forEach(step -> lines.add("    " + step.describe()));
    }
    return lines;
  }
}
