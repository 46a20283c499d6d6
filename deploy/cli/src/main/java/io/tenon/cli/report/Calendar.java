package io.tenon.cli.report;

import io.tenon.compiler.status.DayStatus;
import io.tenon.compiler.status.State;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The days by state, a month to a row. */
final class Calendar {
  private static final DateTimeFormatter MONTH =
      DateTimeFormatter.ofPattern("MMM yyyy", Locale.ENGLISH);
  private static final int LONGEST_MONTH = 31;

  /** So many months in a row that only wait for input share one line. */
  private static final int FEWEST_FOLDED = 3;

  /** Each is one month, or several that are folded. */
  private final List<List<DayStatus>> rows = new ArrayList<>();

  Calendar(List<DayStatus> days) {
    List<List<DayStatus>> idle = new ArrayList<>();
    for (List<DayStatus> month :
        days.stream()
            .collect(Collectors.groupingBy(Calendar::month, TreeMap::new, Collectors.toList()))
            .values()) {
      if (month.stream().allMatch(day -> day.state() == State.WAITING)) {
        idle.add(month);
      } else {
        takeIdle(idle);
        rows.add(month);
      }
    }
    takeIdle(idle);
  }

  /** The days that have a cell, and the first of each folded row. */
  List<DayStatus> shown() {
    return rows.stream()
        .flatMap(row -> row.stream().limit(isFolded(row) ? 1 : row.size()))
        .toList();
  }

  void write(Html html) {
    html.open("section", "id", "calendar").leaf("h2", "Days").open("div", "class", "wide");
    html.open("table").open("tr").leaf("td", "");
    for (int day = 1; day <= LONGEST_MONTH; day++) {
      html.leaf("th", Integer.toString(day), "scope", "col");
    }
    html.close();
    for (List<DayStatus> row : rows) {
      html.open("tr").leaf("th", MONTH.format(row.get(0).day()), "scope", "row");
      if (isFolded(row)) {
        html.open("td", "colspan", LONGEST_MONTH, "class", "quiet").mark(State.WAITING);
        html.text(Figures.count(row.size(), "day") + " waiting, to " + last(row).day()).close();
      } else {
        cells(html, row);
      }
      html.close();
    }
    html.close().close();
    html.open("p", "class", "quiet").text("Pick a day to see its steps. ");
    html.leaf("span", "", "class", "mark done warned").text("is done, with warnings.");
    html.close().close();
  }

  private static void cells(Html html, List<DayStatus> month) {
    int before = month.get(0).day().getDayOfMonth() - 1;
    if (before > 0) {
      html.leaf("td", "", "colspan", before);
    }
    for (DayStatus day : month) {
      boolean warned =
          day.state() == State.DONE
              && day.steps().stream()
                  .anyMatch(step -> !step.step().isHistory() && !step.warnings().isEmpty());
      String classes = "mark " + day.state() + (warned ? " warned" : "");
      String label = day.day() + " " + day.state() + (warned ? ", with warnings" : "");
      html.open("td");
      html.leaf(
          "a", "", "href", "#" + day.day(), "class", classes, "title", label, "aria-label", label);
      html.close();
    }
  }

  private void takeIdle(List<List<DayStatus>> idle) {
    if (idle.size() >= FEWEST_FOLDED) {
      rows.add(idle.stream().flatMap(List::stream).toList());
    } else {
      rows.addAll(idle);
    }
    idle.clear();
  }

  private static boolean isFolded(List<DayStatus> row) {
    return !month(row.get(0)).equals(month(last(row)));
  }

  private static DayStatus last(List<DayStatus> row) {
    return row.get(row.size() - 1);
  }

  private static YearMonth month(DayStatus day) {
    return YearMonth.from(day.day());
  }
}
