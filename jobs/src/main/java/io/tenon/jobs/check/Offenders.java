package io.tenon.jobs.check;

import io.tenon.jobs.table.CheckResult;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** How many rows broke one check, and a few of them. Tasks hand theirs to the driver. */
final class Offenders implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_SHOWN = 5;

  /** Where all offenders look alike, the search for different ones must end. */
  private static final int MOST_TRIED = 1000;

  private final int check;
  private final LinkedHashSet<String> examples = new LinkedHashSet<>();
  private long count;

  Offenders(int check) {
    this.check = check;
  }

  /** The place of the check among those that look at rows. */
  int check() {
    return check;
  }

  void add(Supplier<String> example) {
    count++;
    if (examples.size() < MOST_SHOWN && count <= MOST_TRIED) {
      examples.add(example.get());
    }
  }

  void addAll(Offenders other) {
    count += other.count;
    examples.addAll(other.examples);
  }

  CheckResult result(Check of, long rows) {
    String fault =
        switch (of.form()) {
          case UNIQUE -> "with the same values as an earlier row";
          case NOT_NULL -> "with a null";
          default -> "for which it does not hold";
        };
    return new CheckResult(of.text(), count == 0, count + " of " + rows + " rows " + fault);
  }

  /** A line for each example, after a line break. */
  String shown() {
    return examples.stream()
        .limit(MOST_SHOWN)
        .map(example -> "\n  " + example)
        .collect(Collectors.joining());
  }
}
