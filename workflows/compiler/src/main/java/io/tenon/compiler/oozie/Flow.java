package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Step;
import java.util.List;

/** Steps arranged as Oozie needs them: one after another, or in forks that each end in one join. */
public sealed interface Flow {
  /** One step. */
  record Single(Step step) implements Flow {}

  /** Two or more sequences that run side by side. */
  record Fork(int number, List<List<Flow>> branches) implements Flow {
    public String name() {
      return "fork-" + number;
    }

    public String joinName() {
      return "join-" + number;
    }
  }

  /** How many nodes {@code sequence} has. */
  static int size(List<Flow> sequence) {
    return sequence.stream()
        .mapToInt(
            flow ->
                flow instanceof Fork fork
                    ? 2 + fork.branches().stream().mapToInt(Flow::size).sum()
                    : 1)
        .sum();
  }

  /** How many nodes lie on the longest path through {@code sequence}. */
  static int length(List<Flow> sequence) {
    return sequence.stream()
        .mapToInt(
            flow ->
                flow instanceof Fork fork
                    ? 2 + fork.branches().stream().mapToInt(Flow::length).max().orElse(0)
                    : 1)
        .sum();
  }
}
