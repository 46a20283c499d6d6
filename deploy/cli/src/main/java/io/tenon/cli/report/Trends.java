package io.tenon.cli.report;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.status.DayStatus;
import io.tenon.compiler.status.StepStatus;
import io.tenon.jobs.table.Manifest;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Rows and run time over the days: two small charts for each step that has a table a day. */
final class Trends {
  private static final int HEIGHT = 100;

  private final List<DayStatus> days;
  private final Map<String, SortedMap<LocalDate, Manifest>> built = new LinkedHashMap<>();

  Trends(Pipeline pipeline, List<DayStatus> days) {
    this.days = days;
    for (Step step : pipeline.steps()) {
      if (pipeline.isPartitioned(step)) {
        built.put(step.name(), new TreeMap<>());
      }
    }
    for (DayStatus day : days) {
      for (StepStatus step : day.steps()) {
        SortedMap<LocalDate, Manifest> own = built.get(step.step().name());
        if (own != null) {
          step.manifest().ifPresent(manifest -> own.put(day.day(), manifest));
        }
      }
    }
    built.values().removeIf(Map::isEmpty);
  }

  void write(Html html) {
    List<LocalDate> some =
        days.stream()
            .map(DayStatus::day)
            .filter(day -> built.values().stream().anyMatch(own -> own.containsKey(day)))
            .toList();
    if (some.isEmpty()) {
      return;
    }
    LocalDate first = some.get(0);
    LocalDate last = some.get(some.size() - 1);
    long span = ChronoUnit.DAYS.between(first, last) + 1;
    html.open("section", "id", "trends", "data-first", first, "data-days", span);
    html.leaf("h2", "Over the days").open("div", "class", "wide");
    html.table("Step", "Rows", "median", "most", "Run time", "median", "most");
    built.forEach(
        (step, own) -> {
          html.open("tr").leaf("td", step);
          chart(html, offsets(own, first, made -> made.rows().written()), span, Figures::number);
          chart(html, offsets(own, first, Figures::millis), span, Figures::time);
          html.close();
        });
    html.open("tr", "class", "axis").leaf("td", "");
    for (int i = 0; i < 2; i++) {
      html.open("td").open("div").leaf("span", first.toString()).leaf("span", last.toString());
      html.close().close().leaf("td", "", "colspan", 2);
    }
    html.close().close().close().close();
  }

  private static SortedMap<Long, Long> offsets(
      SortedMap<LocalDate, Manifest> own, LocalDate first, ToLongFunction<Manifest> measure) {
    SortedMap<Long, Long> values = new TreeMap<>();
    own.forEach(
        (day, made) -> values.put(ChronoUnit.DAYS.between(first, day), measure.applyAsLong(made)));
    return values;
  }

  /** Bars from zero. A day with no rows keeps a sliver, and only an unbuilt one is a gap. */
  private static void chart(
      Html html, SortedMap<Long, Long> values, long span, LongFunction<String> label) {
    long[] sorted = values.values().stream().mapToLong(Long::longValue).sorted().toArray();
    long most = sorted[sorted.length - 1];
    StringBuilder bars = new StringBuilder();
    values.forEach(
        (x, value) -> {
          long height = Math.max(3, Math.round(HEIGHT * (double) value / Math.max(1, most)));
          bars.append("M" + x + " " + HEIGHT + "v-" + height + "h1v" + height + "z");
        });
    html.open("td", "class", "chart");
    html.open("svg", "viewBox", "0 0 " + span + " " + HEIGHT, "preserveAspectRatio", "none");
    html.leaf("path", "", "d", bars).close().close();
    html.leaf("td", label.apply(sorted[(sorted.length - 1) / 2]), "class", "figure");
    html.leaf("td", label.apply(most), "class", "figure");
  }
}
