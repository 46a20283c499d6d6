package io.tenon.bench;

import io.tenon.bench.contender.Entrant.Result;
import io.tenon.bench.measure.Usage;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The Markdown tables. Every line is printed as soon as it is known. */
final class Report {
  private final PrintWriter out;

  /** Each contender's ratios to the first, for the jobs of this table. */
  private final Map<String, List<Ratio>> ratios = new LinkedHashMap<>();

  private record Ratio(String job, double cpu, double wall) {}

  Report(PrintWriter out) {
    this.out = out;
  }

  void heading(String title) {
    ratios.clear();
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
      Ratio ratio =
          new Ratio(
              job,
              usage.cpuSeconds() / first.cpuSeconds(),
              usage.wallSeconds() / first.wallSeconds());
      if (!rounds.equals(contenders.get(0))) {
        String pair = result.contender() + " to " + contenders.get(0).get(0).contender();
        ratios.computeIfAbsent(pair, name -> new ArrayList<>()).add(ratio);
      }
      out.printf(
          Locale.ROOT,
          "| %s | %s | %.1f | %.1f | %,.0f | %.2f | %.2f | %,d | %016x |%n",
          job,
          result.contender(),
          usage.cpuSeconds(),
          usage.wallSeconds(),
          usage.peakMegabytes(),
          ratio.cpu(),
          ratio.wall(),
          result.checksum().rows(),
          result.checksum().sum());
    }
    out.flush();
  }

  void means() {
    if (ratios.isEmpty()) {
      return;
    }
    out.printf(
        "%n| Ratio of | Queries | CPU, geometric mean | Least | Greatest | Wall, geometric mean |%n");
    out.println("|---|--:|--:|--:|--:|--:|");
    ratios.forEach(
        (pair, all) -> {
          Ratio least = Collections.min(all, Comparator.comparingDouble(Ratio::cpu));
          Ratio greatest = Collections.max(all, Comparator.comparingDouble(Ratio::cpu));
          out.printf(
              Locale.ROOT,
              "| %s | %d | %.2f | %.2f (%s) | %.2f (%s) | %.2f |%n",
              pair,
              all.size(),
              geometricMean(all, Ratio::cpu),
              least.cpu(),
              least.job(),
              greatest.cpu(),
              greatest.job(),
              geometricMean(all, Ratio::wall));
        });
    out.flush();
  }

  private static double geometricMean(List<Ratio> all, ToDoubleFunction<Ratio> figure) {
    return Math.exp(all.stream().mapToDouble(figure).map(Math::log).average().orElseThrow());
  }

  void failure(String job, String contender, Exception reason) {
    out.printf("| %s | %s | | | | | | | FAILED: %s |%n", job, contender, reason.getMessage());
    out.flush();
  }

  private static Usage median(List<Result> rounds) {
    return Usage.median(rounds.stream().map(Result::usage).toList());
  }
}
