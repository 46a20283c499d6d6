package io.tenon.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.Sizes;
import io.tenon.jobs.operator.HotKey;
import io.tenon.jobs.operator.JoinSpec;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.shuffle.ShuffleOrder;
import io.tenon.jobs.table.ChosenStrategy;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how one join's sides meet, and adds that to their stages. Sizes on disk only say what is
 * worth trying: a side is broadcast when it has been read, filtered and narrowed, and has been seen
 * to fit.
 */
final class JoinPlanner {
  private static final String NAMED = "named by --strategy";

  /** Beyond this, loading a side into every mapper costs more than it saves. */
  private static final long MOST_BROADCAST_BY_CHOICE = 256L << 20;

  /** A side this small on disk is tried as a broadcast even if the other is smaller still. */
  private static final long SMALL_ON_DISK = 16L << 20;

  /** How many times a broadcast's limit the driver will read, hoping that most of it is dropped. */
  private static final int MOST_SHRINKAGE = 2;

  private static final double MOST_PASSING_FOR_SEMI = 0.5;

  /** A smaller table gets the same tasks however few of its rows pass. */
  private static final long WORTH_SAMPLING = 2L << 20;

  private final PlanNode.Join join;
  private final StageRunner runner;
  private final Configuration configuration;
  private final Map<Side, Set<Integer>> used = new EnumMap<>(Side.class);
  private final Map<Side, Fragment> sides = new EnumMap<>(Side.class);
  private final JoinSpec spec;
  private JoinStrategy chosen = JoinStrategy.AUTO;
  private String reason = "";

  JoinPlanner(PlanNode.Join join, Set<Integer> needed, StageRunner runner) {
    this.join = join;
    this.runner = runner;
    configuration = runner.configuration();
    PlanNode.JoinTerms terms = join.terms();
    for (Side side : Side.values()) {
      used.put(side, new TreeSet<>(terms.asOf() == null ? List.of() : terms.asOf().columns(side)));
    }
    Set<Integer> carried = new TreeSet<>(needed);
    if (terms.condition() != null) {
      carried.addAll(terms.condition().expr().columns().keySet());
    }
    for (int column : carried) {
      Side side = column < join.offset(Side.RIGHT) ? Side.LEFT : Side.RIGHT;
      used(side).add(column - join.offset(side));
    }
    if (join.right() instanceof PlanNode.Lookup) {
      // A left row waits for its answer with its key, and the store gives its rows whole.
      used(Side.LEFT).addAll(columnsRead(Side.LEFT));
      used(Side.RIGHT).addAll(Schemas.storedColumns(join.right().schema()));
    }
    spec =
        new JoinSpec(
            terms.type(),
            input(Side.LEFT),
            input(Side.RIGHT),
            terms.asOf(),
            terms.condition(),
            terms.countsMatches());
  }

  /** The columns that the join needs of a side: its key, and those that it carries. */
  Set<Integer> columnsRead(Side side) {
    Set<Integer> read = new TreeSet<>(used(side));
    join.terms().key(side).forEach(column -> read.add(column.position()));
    return read;
  }

  ChosenStrategy strategy() {
    return new ChosenStrategy(chosen.toString(), reason);
  }

  /** Whether the strategy was chosen freely, and holds more in memory than a reduce join does. */
  boolean hasLeanerChoice() {
    return join.terms().strategy() == JoinStrategy.AUTO
        && (chosen == JoinStrategy.MAP || chosen == JoinStrategy.SEMI);
  }

  Fragment lookUp(Fragment left, PlanNode.Lookup right) throws IOException {
    sides.put(Side.LEFT, left);
    if (!runner.onlyExplains()) {
      right.preparation().prepare(configuration);
    }
    choose(JoinStrategy.HBASE, right.reason() + ": " + right.store().describe());
    return entering(Side.LEFT).named("hbase join").add(new Step.LookUp(spec, right.store()));
  }

  /** With a {@code leanReason}, a join that may choose takes the reduce join. */
  Fragment join(Fragment left, Fragment right, @Nullable String leanReason) throws IOException {
    sides.put(Side.LEFT, left);
    sides.put(Side.RIGHT, right);
    prune(Side.RIGHT);
    if (!right.isLocal()) {
      restart(Side.RIGHT);
    }
    prune(Side.LEFT);
    return switch (join.terms().strategy()) {
      case MAP -> namedMap();
      case SEMI -> namedSemi();
      case REDUCE -> reduce(NAMED);
      default -> leanReason == null ? automatic() : reduce(leanReason);
    };
  }

  private void prune(Side side) throws IOException {
    if (!runner.isUnwritten(side(side.other()))) {
      JoinPruning.apply(configuration, spec, side, side(side), side(side.other()));
    }
  }

  private Fragment namedMap() throws IOException {
    long limit = limit(Side.RIGHT);
    BuildSide build = BuildSide.read(configuration, spec, Side.RIGHT, side(Side.RIGHT), limit);
    if (build.fits()) {
      return map(Side.RIGHT, build, NAMED + "; " + fitting(Side.RIGHT, build, limit));
    }
    if (side(Side.LEFT).broadcastMemory() > 0) {
      restart(Side.LEFT); // In a stage of its own it has the whole budget.
      return namedMap();
    }
    Table right = side(Side.RIGHT).table();
    throw new RunFailedException(
        String.format(
            "--strategy map: the right side %s does not fit a mapper's memory. It is %s on disk, its first %d rows already take %s, and the limit is %s. Use --strategy reduce or auto, --select fewer columns, or give tasks more heap.",
            right.location(),
            Sizes.show(right.bytes()),
            build.rowsRead,
            Sizes.show(build.file.memory()),
            Sizes.show(limit)));
  }

  private Fragment namedSemi() throws IOException {
    endEarlierShuffle();
    long limit = limit(Side.RIGHT);
    Fragment right = side(Side.RIGHT);
    SemiJoinKeys keys = new SemiJoinKeys(configuration, limit);
    if (right.bytes() > MOST_SHRINKAGE * limit) {
      keys.extract(spec.right(), right, runner);
    } else if (!runner.onlyExplains()) {
      keys.read(spec.right(), right);
    }
    return semi(Side.RIGHT, keys, NAMED);
  }

  private Fragment automatic() throws IOException {
    if (sides.values().stream().anyMatch(runner::isUnwritten)) {
      return shuffle(
          JoinStrategy.AUTO,
          "it is chosen once its input has been written, and may spare this shuffle",
          null,
          1);
    }
    Side smaller = bytes(Side.LEFT) < bytes(Side.RIGHT) ? Side.LEFT : Side.RIGHT;
    Side hint = join.terms().hint();
    Side first =
        hint != null ? hint : bytes(Side.RIGHT) <= SMALL_ON_DISK / 16 ? Side.RIGHT : smaller;
    if (hint == null ? writeFilteredSide(smaller) : hint == Side.LEFT && writeComputedLeft()) {
      return automatic();
    }
    List<String> reasons = new ArrayList<>();
    for (Side side : List.of(first, first.other())) {
      long limit = side == hint ? limit(side) : Math.min(limit(side), MOST_BROADCAST_BY_CHOICE);
      if (!spec.type().allowsBroadcast(side) || (side == Side.LEFT && spec.countsMatches())) {
        reasons.add(
            "the " + side.word() + " side of this " + spec.type() + " join cannot be cached");
      } else if (!side(side).isLocal()) {
        reasons.add("the " + side.word() + " side is computed in the same stage");
      } else if (side != hint
          && bytes(side) > Math.max(SMALL_ON_DISK, side == smaller ? MOST_SHRINKAGE * limit : 0)) {
        reasons.add("the " + side.word() + " side is " + Sizes.show(bytes(side)) + " on disk");
      } else {
        BuildSide build = BuildSide.read(configuration, spec, side, side(side), limit);
        if (build.fits()) {
          return map(
              side,
              build,
              (side == hint ? "a hint asks for it; " : "") + fitting(side, build, limit));
        }
        reasons.add(
            "the " + side.word() + " side takes more than " + Sizes.show(limit) + " decoded");
      }
    }
    // What an earlier shuffle gave may be small enough, now that its size can be seen.
    return endEarlierShuffle() || (smaller == Side.LEFT && writeComputedLeft())
        ? automatic()
        : semiOrReduce(smaller, String.join("; ", reasons));
  }

  /**
   * Writes out a left side that earlier joins compute, so that it can be measured. Tells whether it
   * did.
   */
  private boolean writeComputedLeft() throws IOException {
    boolean computed = !side(Side.LEFT).isLocal();
    if (computed) {
      restart(Side.LEFT);
    }
    return computed;
  }

  /**
   * Of two large sides, writes out one that the driver would not read, if so few of its rows pass
   * that it will then be by far the smaller. Tells whether it did.
   */
  private boolean writeFilteredSide(Side smaller) throws IOException {
    for (Side side : List.of(smaller, smaller.other())) {
      long readable = MOST_SHRINKAGE * Math.min(limit(side), MOST_BROADCAST_BY_CHOICE);
      if (bytes(smaller) > SMALL_ON_DISK
          && (side != smaller || bytes(side) > readable)
          && side(side).passingShare(configuration) * (double) bytes(side)
              < (double) Math.min(readable, bytes(smaller) / 4)) {
        restart(side);
        return true;
      }
    }
    return false;
  }

  /** A semi-join if the smaller side's keys would keep most of the larger out of the shuffle. */
  private Fragment semiOrReduce(Side smaller, String why) throws IOException {
    Side larger = smaller.other();
    long limit = Math.min(limit(smaller), MOST_BROADCAST_BY_CHOICE);
    if (bytes(smaller) > MOST_SHRINKAGE * limit
        || bytes(smaller) > bytes(larger) / 2
        || !side(Side.LEFT).isLocal()) {
      return reduce(why);
    }
    SemiJoinKeys keys =
        new SemiJoinKeys(configuration, limit).read(spec.side(smaller), side(smaller));
    double passing = keys.shareOf(spec.side(larger), side(larger));
    String found =
        why
            + "; about "
            + Math.round(100 * passing)
            + "% of the "
            + larger.word()
            + " rows can match";
    return passing > MOST_PASSING_FOR_SEMI ? reduce(found) : semi(smaller, keys, found);
  }

  private Fragment map(Side buildSide, BuildSide build, String why) throws IOException {
    choose(JoinStrategy.MAP, why);
    runner.countInDriver(side(buildSide), build.rowsRead, build.rowsFiltered);
    Fragment probe = entering(buildSide.other()).named("map join");
    return probe.add(
        new Step.Probe(
            spec,
            buildSide.other(),
            runner.broadcast(probe, build.file),
            side(buildSide).table().location()));
  }

  private Fragment reduce(String why) throws IOException {
    return shuffle(JoinStrategy.REDUCE, why, null, 1);
  }

  /** The side that a semi-join filters, and the broadcast by which it does. */
  private record Filtered(Side side, Step.KeyBroadcast keys) {}

  private Fragment semi(Side keySide, SemiJoinKeys keys, String why) throws IOException {
    Side other = keySide.other();
    double passing =
        bytes(other) > WORTH_SAMPLING ? keys.shareOf(spec.side(other), side(other)) : 1;
    BroadcastFile file = keys.drain();
    String form =
        "; the "
            + keySide.word()
            + " side's keys were cached "
            + (file.hasEntries() ? "exactly" : "as a Bloom filter");
    Step.KeyBroadcast broadcast =
        new Step.KeyBroadcast(runner.broadcast(side(other), file), file.hasEntries());
    return shuffle(
        JoinStrategy.SEMI,
        runner.onlyExplains() ? why : why + form,
        new Filtered(other, broadcast),
        passing);
  }

  /**
   * Sends both sides to the reducers. Of the {@code filtered} one, about the share {@code passing}
   * goes.
   */
  private Fragment shuffle(
      JoinStrategy strategy, String why, @Nullable Filtered filtered, double passing)
      throws IOException {
    endEarlierShuffle();
    long input = bytes(Side.LEFT) + bytes(Side.RIGHT);
    long shuffled =
        input - (filtered == null ? 0 : (long) ((1 - passing) * (double) bytes(filtered.side())));
    int reducers =
        runner.reducersFor(input, shuffled, sides.values().stream().anyMatch(Fragment::mayShrink));
    List<HotKey> hotKeys =
        HotKeys.find(configuration, spec, side(Side.LEFT), side(Side.RIGHT), reducers);
    choose(
        strategy,
        hotKeys.isEmpty() ? why : why + "; hot keys spread over all reducers: " + hotKeys.size());
    for (Side side : Side.values()) {
      Step.KeyBroadcast keys = filtered != null && filtered.side() == side ? filtered.keys() : null;
      entering(side).add(new Step.ExchangeForJoin(spec, side, keys, hotKeys, reducers));
    }
    return Fragment.of(List.of(side(Side.LEFT), side(Side.RIGHT)))
        .named(strategy + " join")
        .shuffle(
            new Fragment.Exchange(
                ShuffleOrder.GROUPED, reducers, shuffled, new Merge.OfJoin(spec)));
  }

  /**
   * A stage has one shuffle, so a left side that had its own is written out. Tells whether it was.
   */
  private boolean endEarlierShuffle() throws IOException {
    boolean shuffled = side(Side.LEFT).isShuffled();
    if (shuffled) {
      restart(Side.LEFT);
    }
    return shuffled;
  }

  private void restart(Side side) throws IOException {
    sides.put(side, runner.restart(side(side), spec.side(side).schema()));
  }

  /** A side's stage, ready for the step that joins it. */
  private Fragment entering(Side side) {
    return side == Side.LEFT && spec.countsMatches()
        ? side(side).add(new Step.CountJoined())
        : side(side);
  }

  private void choose(JoinStrategy strategy, String why) {
    chosen = strategy;
    reason = why;
    if (!runner.onlyExplains()) {
      return;
    }
    runner.explain(List.of("Join: " + spec.type(), "Strategy: " + strategy, "Reason: " + why));
    sides.forEach(
        (side, rows) ->
            runner.explain(
                List.of(
                    String.format(
                        "The %s side carries %d of %d columns%s",
                        side.word(),
                        used(side).size(),
                        join.side(side).schema().getFields().size(),
                        rows.filters().isEmpty()
                            ? ""
                            : ", and is filtered first by " + String.join("; ", rows.filters())))));
  }

  /**
   * What may be broadcast of a side. It passes through the driver's memory, and then shares a
   * task's budget with the broadcasts that the other side's stage has already.
   */
  private long limit(Side side) {
    Fragment probe = side(side.other());
    return Math.min(
        Engine.taskMemory(configuration, probe.bytes()) - probe.broadcastMemory(),
        Runtime.getRuntime().maxMemory() / 3);
  }

  private JoinSpec.Input input(Side side) {
    Schema schema = join.side(side).schema();
    return new JoinSpec.Input(
        Schemas.narrowed(schema, columnsRead(side)::contains),
        join.terms().key(side),
        Schemas.narrowed(schema, used(side)::contains));
  }

  private Fragment side(Side side) {
    return requireNonNull(sides.get(side));
  }

  private Set<Integer> used(Side side) {
    return requireNonNull(used.get(side));
  }

  private long bytes(Side side) {
    return side(side).bytes();
  }

  private static String fitting(Side side, BuildSide build, long limit) {
    return "the "
        + side.word()
        + " side takes "
        + Sizes.show(build.file.memory())
        + " decoded, within the limit of "
        + Sizes.show(limit);
  }
}
