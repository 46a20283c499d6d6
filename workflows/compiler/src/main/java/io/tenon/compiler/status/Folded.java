package io.tenon.compiler.status;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Consecutive days of which the same can be said.
 *
 * @param text what is said of them, with {@code {day}} where each has its own date
 */
public record Folded(LocalDate from, LocalDate to, State state, String text) {
  public static List<Folded> of(List<DayStatus> days, Function<DayStatus, String> say) {
    List<Folded> runs = new ArrayList<>();
    String pattern = "";
    for (DayStatus status : days) {
      LocalDate day = status.day();
      String text = say.apply(status);
      String general = generalised(text, day);
      int last = runs.size() - 1;
      if (last >= 0
          && runs.get(last).to().plusDays(1).equals(day)
          && runs.get(last).state() == status.state()
          && general.equals(pattern)) {
        runs.set(last, new Folded(runs.get(last).from(), day, status.state(), general));
      } else {
        runs.add(new Folded(day, day, status.state(), text));
      }
      pattern = general;
    }
    return runs;
  }

  /** The day, or the first and the last with their number. */
  public String span() {
    return from.equals(to)
        ? from.toString()
        : "%s to %s (%s days)".formatted(from, to, to.toEpochDay() - from.toEpochDay() + 1);
  }

  /**
   * Finds the day with any one sign, or none, between its parts, and Hive's year=, month=, day=.
   */
  private static String generalised(String text, LocalDate day) {
    String[] parts = day.toString().split("-", -1);
    String between = "(?:\\W(?:[a-z]+=)?)?";
    return text.replaceAll(parts[0] + between + parts[1] + between + parts[2], "{day}");
  }
}
