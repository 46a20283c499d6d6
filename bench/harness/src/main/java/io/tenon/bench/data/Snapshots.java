package io.tenon.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;

/** A year of daily snapshots of a dimension, in which each key changes every 200 days. */
public record Snapshots(Path data, long keys) {
  public static final String KEY = "id";
  public static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
  public static final LocalDate LAST_DAY = FIRST_DAY.plusDays(364);
  public static final LocalDate CORRECTED_DAY = FIRST_DAY.plusDays(182);

  private static final int DAYS_PER_CHANGE = 200;

  public Path folder() {
    return data.resolve("snapshots-" + keys);
  }

  /** Each day's table. On {@link #CORRECTED_DAY} one key in a hundred has wrong values. */
  public SortedMap<LocalDate, Path> asDelivered() throws IOException {
    SortedMap<LocalDate, Path> days = corrected();
    LongUnaryOperator right = versions(CORRECTED_DAY);
    days.put(
        CORRECTED_DAY, table("wrong", key -> key % 100 == 0 ? -1 - key : right.applyAsLong(key)));
    return days;
  }

  public SortedMap<LocalDate, Path> corrected() throws IOException {
    SortedMap<LocalDate, Path> days = new TreeMap<>();
    for (LocalDate day : FIRST_DAY.datesUntil(LAST_DAY.plusDays(1)).toList()) {
      days.put(day, table(day.toString(), versions(day)));
    }
    return days;
  }

  /** For each key, a number that its values follow from. */
  private LongUnaryOperator versions(LocalDate day) {
    long today = day.toEpochDay();
    return key ->
        key + keys * ((today + Mixer.random("phase", key) % DAYS_PER_CHANGE) / DAYS_PER_CHANGE);
  }

  private Path table(String name, LongUnaryOperator version) throws IOException {
    Column record =
        Column.record(
            "subscriber",
            List.of(
                Column.ofLong(KEY, key -> key),
                Column.ofText("user_name", key -> "user-" + key),
                Column.oneOf("plan", "basic", "family", "student", "unlimited").at(version),
                Column.below("city_id", 100_000).at(version),
                Column.amount("credit").nullIn(10).at(version)));
    return TableFiles.once(
        folder().resolve(name),
        into -> TableFiles.write(into, record.at(row -> Mixer.shuffled(row, keys)), keys, 2));
  }
}
