package io.tenon.jobs.history;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.table.Listing;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.Tables;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Finds the days that have input, and chooses those to apply. */
final class DayInputs {
  /** One day's input, opened. */
  record Day(LocalDate date, String identity, Table table) {}

  private final Configuration configuration;
  private final DatedPath path;
  private final boolean oneDay;
  private final List<LocalDate> dates;
  private final Consumer<String> warnings;

  DayInputs(
      Configuration configuration, DatedPath path, DayRange range, Consumer<String> warnings) {
    this.configuration = configuration;
    this.path = path;
    this.warnings = warnings;
    oneDay = range.isOneDay();
    dates = range.list();
  }

  /** Every day that has input. To find none is a failure. */
  SortedMap<LocalDate, Listing> all() throws IOException {
    SortedMap<LocalDate, Listing> found = present(dates);
    if (found.isEmpty() && !oneDay) {
      LocalDate last = dates.get(dates.size() - 1);
      throw new RunFailedException(
          "No day from "
              + dates.get(0)
              + " to "
              + last
              + " has input. The last path tried was "
              + path.of(last));
    }
    if (found.isEmpty()) {
      list(dates.get(0)).requireFiles();
    }
    return found;
  }

  /**
   * The days whose input is not what was applied. In a range, a purged input leaves its day as it
   * is. To find no input for a day named alone, or for days that were never applied, is a failure:
   * the path is probably wrong.
   */
  SortedMap<LocalDate, Listing> differingFrom(AppliedDays applied) throws IOException {
    Map<LocalDate, String> identities = applied.identities();
    SortedMap<LocalDate, Listing> found =
        !oneDay && dates.stream().anyMatch(identities::containsKey) ? present(dates) : all();
    found
        .entrySet()
        .removeIf(day -> day.getValue().identity().equals(identities.get(day.getKey())));
    return found;
  }

  /**
   * All that was applied and all that is asked for, since other rules give every day a new meaning.
   */
  SortedMap<LocalDate, Listing> toRebuild(AppliedDays applied, String change) throws IOException {
    SortedMap<LocalDate, String> identities = applied.identities();
    if (!dates.contains(identities.firstKey()) || (oneDay && identities.size() > 1)) {
      throw new WrongCallException(
          change
              + ". Give the same again, or rebuild it with --from "
              + identities.firstKey()
              + " --to "
              + identities.lastKey());
    }
    Set<LocalDate> wanted = new TreeSet<>(dates);
    wanted.addAll(identities.keySet());
    SortedMap<LocalDate, Listing> found = present(wanted);
    for (LocalDate day : identities.keySet()) {
      if (!found.containsKey(day)) {
        throw new RunFailedException(
            change
                + ". It cannot be rebuilt, because the input of "
                + day
                + " is gone from "
                + path.of(day)
                + ". Start a new history in another --out");
      }
    }
    return found;
  }

  List<Day> open(SortedMap<LocalDate, Listing> listings) throws IOException {
    List<Day> days = new ArrayList<>();
    for (Map.Entry<LocalDate, Listing> day : listings.entrySet()) {
      days.add(
          new Day(
              day.getKey(),
              day.getValue().identity(),
              Tables.open(configuration, day.getValue(), warnings)));
    }
    return days;
  }

  private SortedMap<LocalDate, Listing> present(Collection<LocalDate> wanted) throws IOException {
    SortedMap<LocalDate, Listing> found = new TreeMap<>();
    for (LocalDate day : wanted) {
      Listing listing = list(day);
      if (!listing.isEmpty()) {
        found.put(day, listing);
      }
    }
    return found;
  }

  private Listing list(LocalDate day) throws IOException {
    return Listing.ofTables(configuration, path.of(day), warnings);
  }
}
