package io.tenon.jobs.testing;

import java.util.List;
import java.util.Random;

/** Seeded flags that make a small job behave like a large one, without changing its rows. */
public final class Pressure {
  private Pressure() {}

  /** Several splits, several reducers, and either shuffle. */
  public static List<String> spread(Random random) {
    return List.of(
        "--reducers", String.valueOf(1 + random.nextInt(3)),
        "-D",
            "mapreduce.input.fileinputformat.split.maxsize="
                + RandomTable.pick(random, List.of(1500, 4000, 1 << 20)),
        "-D", "tenon.shuffle=" + RandomTable.pick(random, List.of("packed", "packed", "sorted")));
  }

  /** Half of the time, so little memory that sorts and groups spill, and no side can be cached. */
  public static List<String> spills(Random random) {
    return random.nextBoolean()
        ? List.of()
        : List.of("-D", "tenon.task.memory-bytes=" + (200 + random.nextInt(2000)));
  }
}
