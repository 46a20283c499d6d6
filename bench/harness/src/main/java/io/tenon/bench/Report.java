package io.tenon.bench;

import io.tenon.bench.contender.Entrant.Result;
import io.tenon.bench.measure.Usage;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The Markdown tables. Every line is printed as soon as it is known. */
final class Report {
  private final PrintWriter out;

  Report(PrintWriter out) {
    this.out = out;
  }

  void heading(String title) {
    out.printf("%n### %s%n%n", title);
    out.println(
        "| Job | Contender | CPU s | Wall s | Peak MB | CPU ratio | Wall ratio | Rows | Checksum |");
    out.println("|---|---|--:|--:|--:|--:|--:|--:|---|");
    out.flush();
  }

  /** Takes each contender's rounds. Ratios are to the first contender. */
  void results(String job, List<List<Result>> contenders) {
    for (List<Result> rounds : contenders) {
      Usage first = median(contenders.get(0));
      Usage usage = median(rounds);
      Result result = rounds.get(0);
      out.printf(
          Locale.ROOT,
          "| %s | %s | %.1f | %.1f | %,.0f | %.2f | %.2f | %,d | %016x |%n",
          job,
          result.contender(),
          usage.cpuSeconds(),
          usage.wallSeconds(),
          usage.peakMegabytes(),
          usage.cpuSeconds() / first.cpuSeconds(),
          usage.wallSeconds() / first.wallSeconds(),
          result.checksum().rows(),
          result.checksum().sum());
    }
    out.flush();
  }

  void failure(String job, String contender, Exception reason) {
    out.printf("| %s | %s | | | | | | | FAILED: %s |%n", job, contender, reason.getMessage());
    out.flush();
  }

  private static Usage median(List<Result> rounds) {
    return Usage.median(rounds.stream().map(Result::usage).toList());
  }
}
