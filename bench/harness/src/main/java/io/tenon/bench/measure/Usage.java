package io.tenon.bench.measure;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** What a run used. The peak is the resident memory of its largest process. */
public record Usage(double cpuSeconds, double wallSeconds, double peakMegabytes) {
  /** The median of each figure. */
  public static Usage median(List<Usage> runs) {
    return new Usage(
        median(runs, Usage::cpuSeconds),
        median(runs, Usage::wallSeconds),
        median(runs, Usage::peakMegabytes));
  }

  private static double median(List<Usage> runs, ToDoubleFunction<Usage> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** The time since an earlier reading of the same process. */
  public Usage since(Usage earlier) {
    return new Usage(
        cpuSeconds - earlier.cpuSeconds, wallSeconds - earlier.wallSeconds, peakMegabytes);
  }
}
