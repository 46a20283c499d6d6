package io.tenon.cli.report;

import io.tenon.compiler.status.PeriodStatus;
import io.tenon.compiler.status.State;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The periods by state: a day's hours to a row, a month's days, or a year's weeks or months. */
final class Calendar {
  /** So many rows in a row that only wait for input, or have expired, share one line. */
  private static final int FEWEST_FOLDED = 3;

  private final Grain grain;

  /** Each is one row's periods, or those of several that are folded. */
  private final List<List<PeriodStatus>> rows = new ArrayList<>();

  Calendar(Grain grain, List<PeriodStatus> periods) {
    this.grain = grain;
    List<List<PeriodStatus>> idle = new ArrayList<>();
    for (List<PeriodStatus> row :
        periods.stream()
            .collect(Collectors.groupingBy(this::heading, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      State state = row.get(0).state();
      boolean isIdle =
          (state == State.WAITING || state == State.EXPIRED)
              && row.stream().allMatch(period -> period.state() == state);
      if (!isIdle || (!idle.isEmpty() && idle.get(0).get(0).state() != state)) {
        takeIdle(idle);
      }
      (isIdle ? idle : rows).add(row);
    }
    takeIdle(idle);
  }

  /** The periods that have a cell, and the first of each folded row. */
  List<PeriodStatus> shown() {
    return rows.stream()
        .flatMap(row -> row.stream().limit(isFolded(row) ? 1 : row.size()))
        .toList();
  }

  void write(Html html) {
    int width =
        switch (grain) {
          case HOUR -> 24;
          case DAY -> 31;
          case WEEK -> 53;
          case MONTH -> 12;
        };
    html.open("section", "id", "calendar")
        .leaf("h2", StringUtils.capitalize(grain + "s"))
        .open("div", "class", "wide");
    html.open("table").open("tr").leaf("td", "");
    for (int column = 0; column < width; column++) {
      html.leaf("th", Integer.toString(grain == Grain.HOUR ? column : column + 1), "scope", "col");
    }
    html.close();
    for (List<PeriodStatus> row : rows) {
      html.open("tr").leaf("th", heading(row.get(0)), "scope", "row");
      if (isFolded(row)) {
        State state = row.get(0).state();
        html.open("td", "colspan", width, "class", "quiet").mark(state);
        html.text(
                Figures.count(row.size(), grain.toString())
                    + " "
                    + state
                    + ", to "
                    + last(row).period())
            .close();
      } else {
        cells(html, row);
      }
      html.close();
    }
    html.close().close();
    html.open("p", "class", "quiet").text("Pick " + grain.one() + " to see its steps. ");
    html.leaf("span", "", "class", "mark done warned").text("is done, with warnings.");
    html.close().close();
  }

  private void cells(Html html, List<PeriodStatus> row) {
    int before = column(row.get(0).period());
    if (before > 0) {
      html.leaf("td", "", "colspan", before);
    }
    for (PeriodStatus period : row) {
      boolean warned =
          period.state() == State.DONE
              && period.steps().stream()
                  .anyMatch(step -> !step.step().isHistory() && !step.warnings().isEmpty());
      String classes = "mark " + period.state() + (warned ? " warned" : "");
      String label = period.period() + " " + period.state() + (warned ? ", with warnings" : "");
      html.open("td");
      html.leaf(
          "a",
          "",
          "href",
          "#" + period.period(),
          "class",
          classes,
          "title",
          label,
          "aria-label",
          label,
          "data-column",
          column(period.period()));
      html.close();
    }
  }

  private void takeIdle(List<List<PeriodStatus>> idle) {
    if (idle.size() >= FEWEST_FOLDED) {
      rows.add(idle.stream().flatMap(List::stream).toList());
    } else {
      rows.addAll(idle);
    }
    idle.clear();
  }

  private boolean isFolded(List<PeriodStatus> row) {
    return !heading(row.get(0)).equals(heading(last(row)));
  }

  private static PeriodStatus last(List<PeriodStatus> row) {
    return row.get(row.size() - 1);
  }

  private String heading(PeriodStatus status) {
    return status
        .period()
        .format(
            switch (grain) {
              case HOUR -> "d MMM yyyy";
              case DAY -> "MMM yyyy";
              case WEEK, MONTH -> "yyyy";
            });
  }

  private int column(Period period) {
    return switch (grain) {
      case HOUR -> period.start().getHour();
      case DAY -> period.day().getDayOfMonth() - 1;
      case WEEK -> (period.day().getDayOfYear() - 1) / 7;
      case MONTH -> period.day().getMonthValue() - 1;
    };
  }
}
