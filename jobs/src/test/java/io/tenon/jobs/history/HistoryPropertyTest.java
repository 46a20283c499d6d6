package io.tenon.jobs.history;

import static io.tenon.jobs.testing.RandomTable.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.Pressure;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Applies random days in random order, and compares with a walk through the days in order. */
class HistoryPropertyTest {
  private static final int DAYS = 6;
  private static final int KEYS = 25;

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("tenon.seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyOrderOfDaysAndCorrectionsEqualsARebuild(int seed) throws IOException {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    boolean delta = seed % 2 == 1;
    String[] rules = {
      "--key",
      "id",
      "--mode",
      delta ? "delta" : "snapshot",
      "--deleted-when",
      "gone",
      "--select",
      "* except (gone)",
      "--allow-shrink"
    };
    DailyInputs history = new DailyInputs(folder.resolve("stepwise"), rules);
    SortedMap<Integer, TestTable> inputs = new TreeMap<>();
    for (int step = 0; step < 10; step++) {
      int day = 1 + random.nextInt(DAYS);
      if (!inputs.containsKey(day) || random.nextInt(4) > 0) {
        inputs.put(day, input(random));
      }
      history
          .put(day, inputs.get(day))
          .apply(
              day,
              "-Dtenon.history.sorted-bytes=" + (step % 4 == 1 ? "1m" : "0"),
              Pressure.spread(random),
              Pressure.spills(random));
      history.purge(day);

      assertThat(history.versions())
          .as("step %d, day %d", step, day)
          .isEqualTo(expected(inputs, delta));
    }

    DailyInputs rebuilt = new DailyInputs(folder.resolve("rebuilt"), rules);
    for (Map.Entry<Integer, TestTable> input : inputs.entrySet()) {
      rebuilt.put(input.getKey(), input.getValue());
    }
    assertThat(rebuilt.applyAll().schema()).isEqualTo(TestTable.read(history.out()).schema());
    assertThat(rebuilt.versions()).isEqualTo(history.versions());
    assertNoOverlapAndNoEqualNeighbours(history.versions());
  }

  /** Columns come and go, move, and change their width and whether they may be null. */
  private static TestTable input(Random random) {
    List<String> columns =
        new ArrayList<>(
            List.of(
                "gone boolean", "plan " + pick(random, List.of("string", "string?", "?string"))));
    if (random.nextInt(3) == 0) {
      columns.add("rate " + pick(random, List.of("int", "int?", "long?", "double?")));
    }
    Collections.shuffle(columns, random);
    columns.add(0, "id " + pick(random, List.of("int", "long")));
    double share = pick(random, List.of(0.0, 0.4, 0.8, 0.8, 1.0));
    List<Object> values = new ArrayList<>();
    for (int id = 0; id < KEYS; id++) {
      for (String column : random.nextDouble() < share ? columns : List.<String>of()) {
        values.add(value(column, column.startsWith("id") ? id : random.nextInt(2), random));
      }
    }
    return TestTable.of(String.join(", ", columns), values.toArray());
  }

  private static Object value(String column, int number, Random random) {
    if (column.contains("?") && random.nextBoolean()) {
      return null;
    }
    return switch (column.replaceAll(".* |\\?", "")) {
      case "boolean" -> random.nextInt(6) == 0;
      case "string" -> "plan" + number;
      case "int" -> number;
      case "long" -> (long) number;
      default -> (double) number;
    };
  }

  private static List<String> expected(SortedMap<Integer, TestTable> inputs, boolean delta) {
    List<String> names =
        inputs.values().stream()
            .flatMap(table -> table.names().stream())
            .filter(name -> !name.equals("gone"))
            .distinct()
            .toList();
    List<String> versions = new ArrayList<>();
    for (int id = 0; id < KEYS; id++) {
      String open = null;
      int since = 0;
      for (Map.Entry<Integer, TestTable> input : inputs.entrySet()) {
        String now = state(input.getValue(), id, names, delta ? open : null);
        if (!Objects.equals(now, open)) {
          versions.addAll(
              open == null ? List.of() : List.of(open + "|" + since + "|" + input.getKey()));
          open = now;
          since = input.getKey();
        }
      }
      versions.addAll(open == null ? List.of() : List.of(open + "|" + since + "|NULL"));
    }
    return versions.stream().sorted().toList();
  }

  private static String state(TestTable day, int id, List<String> names, String ifAbsent) {
    for (List<Object> row : day.rows()) {
      if (((Number) row.get(0)).intValue() == id) {
        return (Boolean) row.get(day.names().indexOf("gone"))
            ? null
            : Texts.line(
                names.stream()
                    .map(day.names()::indexOf)
                    .map(at -> at < 0 ? null : row.get(at))
                    .toList());
      }
    }
    return ifAbsent;
  }

  private static void assertNoOverlapAndNoEqualNeighbours(List<String> versions) {
    record Version(String id, String values, int from, int to) {}
    List<Version> all = new ArrayList<>();
    for (String line : versions) {
      String[] cells = line.replaceAll("NULL$", "99").split("\\|");
      all.add(
          new Version(
              cells[0],
              line.replaceAll("(\\|\\w+){2}$", ""),
              Integer.parseInt(cells[cells.length - 2]),
              Integer.parseInt(cells[cells.length - 1])));
    }
    all.sort(Comparator.comparing(Version::id).thenComparing(Version::from));
    assertThat(all).allMatch(version -> version.from() < version.to());
    for (int i = 1; i < all.size(); i++) {
      Version before = all.get(i - 1);
      Version after = all.get(i);
      if (before.id().equals(after.id())) {
        assertThat(after.from())
            .isGreaterThanOrEqualTo(before.to() + (before.values().equals(after.values()) ? 1 : 0));
      }
    }
  }
}
