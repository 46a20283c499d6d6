package io.tenon.jobs.join;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.Sizes;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Chooses how two Avro tables meet. Sizes on disk only say what is worth trying: a side goes in the
 * cache when it has been read, filtered and narrowed, and has been seen to fit.
 */
final class StrategyChooser {
  /** Beyond this, loading a side into every mapper costs more than it saves. */
  private static final long MOST_CACHED_BY_CHOICE = 256L << 20;

  /** A side this small on disk is tried for the cache even if the other is smaller still. */
  private static final long SMALL_ON_DISK = 16L << 20;

  /** How many times the cache's size the driver will read, hoping that most of it is dropped. */
  private static final int MOST_SHRINKAGE = 2;

  private static final double MOST_PASSING_FOR_SEMI = 0.5;

  private final Configuration configuration;
  private final JoinSpec spec;
  private final Table left;
  private final Table right;

  StrategyChooser(Configuration configuration, JoinSpec spec, Table left, Table right) {
    this.configuration = configuration;
    this.spec = spec;
    this.left = left;
    this.right = right;
  }

  JoinMethod named(JoinStrategy strategy) throws IOException {
    String reason = "named by --strategy";
    if (strategy == JoinStrategy.REDUCE) {
      return reduce(reason);
    }
    long limit = limit(Side.RIGHT);
    if (strategy == JoinStrategy.SEMI) {
      return ShuffleJoin.semi(
          spec,
          left,
          right,
          Side.RIGHT,
          engine ->
              right.bytes() <= MOST_SHRINKAGE * limit
                  ? new KeyGatherer(limit).read(configuration, spec.right(), right)
                  : new KeyGatherer(limit).extract(engine, spec.right(), right),
          reason);
    }
    RowGatherer rows = RowGatherer.gather(configuration, spec, Side.RIGHT, right, limit);
    if (!rows.fits()) {
      throw new RunFailedException(
          String.format(
              "--strategy map: the right side %s does not fit a mapper's memory. It is %s on disk, its first %d rows already take %s, and the limit is %s. Use --strategy reduce or auto, --select fewer columns, or give tasks more heap.",
              right.location(),
              Sizes.show(right.bytes()),
              rows.rowsRead(),
              Sizes.show(rows.file().memory()),
              Sizes.show(limit)));
    }
    return new MapJoin(
        spec, Side.RIGHT, rows, left, reason + "; " + fitting(Side.RIGHT, rows, limit));
  }

  JoinMethod automatic() throws IOException {
    Side smaller = left.bytes() < right.bytes() ? Side.LEFT : Side.RIGHT;
    List<String> reasons = new ArrayList<>();
    for (Side side :
        right.bytes() <= SMALL_ON_DISK / 16
            ? List.of(Side.RIGHT, Side.LEFT)
            : List.of(smaller, smaller.other())) {
      long limit = Math.min(limit(side), MOST_CACHED_BY_CHOICE);
      long onDisk = table(side).bytes();
      if (!spec.type().allowsCopying(side) || (side == Side.LEFT && spec.countsMatches())) {
        reasons.add(
            "the " + side.word() + " side of this " + spec.type() + " join cannot be cached");
      } else if (onDisk > Math.max(SMALL_ON_DISK, side == smaller ? MOST_SHRINKAGE * limit : 0)) {
        reasons.add("the " + side.word() + " side is " + Sizes.show(onDisk) + " on disk");
      } else {
        RowGatherer rows = RowGatherer.gather(configuration, spec, side, table(side), limit);
        if (rows.fits()) {
          return new MapJoin(spec, side, rows, table(side.other()), fitting(side, rows, limit));
        }
        reasons.add(
            "the " + side.word() + " side takes more than " + Sizes.show(limit) + " decoded");
      }
    }
    return shuffled(smaller, String.join("; ", reasons));
  }

  JoinMethod reduce(String reason) {
    return ShuffleJoin.reduce(spec, left, right, reason);
  }

  /** A semi-join if the smaller side's keys would keep most of the larger out of the shuffle. */
  private JoinMethod shuffled(Side smaller, String reason) throws IOException {
    long limit = Math.min(limit(smaller), MOST_CACHED_BY_CHOICE);
    long onDisk = table(smaller).bytes();
    if (onDisk > MOST_SHRINKAGE * limit || onDisk > table(smaller.other()).bytes() / 2) {
      return reduce(reason);
    }
    KeyGatherer keys =
        new KeyGatherer(limit).read(configuration, spec.side(smaller), table(smaller));
    double passing =
        keys.shareOf(configuration, spec.side(smaller.other()), table(smaller.other()));
    String found =
        reason
            + "; about "
            + Math.round(100 * passing)
            + "% of the "
            + smaller.other().word()
            + " rows can match";
    return passing > MOST_PASSING_FOR_SEMI
        ? reduce(found)
        : ShuffleJoin.semi(spec, left, right, smaller, engine -> keys, found);
  }

  /** What may be cached of a side: it passes through the driver's memory, then lies in a task's. */
  private long limit(Side cached) {
    return Math.min(
        Engine.taskMemory(configuration, table(cached.other()).bytes()),
        Runtime.getRuntime().maxMemory() / 3);
  }

  private Table table(Side side) {
    return side == Side.LEFT ? left : right;
  }

  private static String fitting(Side side, RowGatherer rows, long limit) {
    return "the "
        + side.word()
        + " side takes "
        + Sizes.show(rows.file().memory())
        + " decoded, within the limit of "
        + Sizes.show(limit);
  }
}
