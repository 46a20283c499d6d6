package io.tenon.jobs.history;

import static io.tenon.jobs.history.DailyInputs.june;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryJobTest {
  @TempDir Path folder;
  private DailyInputs history;

  @BeforeEach
  void start() {
    history = new DailyInputs(folder, "--key", "id");
  }

  private static TestTable plans(Object... values) {
    return TestTable.of("id int?, plan string?", values);
  }

  private static TestTable keys(int count) {
    return TestTable.of("id int", IntStream.range(0, count).boxed().toArray());
  }

  @ParameterizedTest
  @CsvSource({"132,snapshot", "321,snapshot", "132,delta", "312,delta"})
  void aLateDaySplitsAVersion(String order, String mode) throws IOException {
    history.put(1, plans(1, "A")).put(2, plans(1, "B")).put(3, plans(1, "A"));

    order.chars().forEach(day -> history.apply(day - '0', "--mode", mode));

    assertThat(history.versions()).containsExactly("1|A|1|2", "1|A|3|NULL", "1|B|2|3");
  }

  @Test
  void aCorrectionMergesVersionsAndLeavesEarlierDaysAsTheyWere() throws IOException {
    AppliedDays before =
        AppliedDays.of(history.put(1, plans(1, "A")).put(2, plans(1, "B")).applyAll());
    history.purge(1);

    Manifest repaired = history.put(2, plans(1, "A")).applyAll();

    assertThat(history.versions()).containsExactly("1|A|1|NULL");
    assertThat(AppliedDays.of(repaired).identityThrough(june(1)))
        .isEqualTo(before.identityThrough(june(1)));
    assertThat(AppliedDays.of(repaired).identityThrough(june(2)))
        .isNotEqualTo(before.identityThrough(june(2)));
    assertThat(history.apply(2).runId()).isEqualTo(repaired.runId());
  }

  @Test
  void twoDifferentRowsForAKeyFailTheRun() throws IOException {
    history.put(1, plans(1, "A", 1, "A")).apply(1);

    assertThatThrownBy(() -> history.put(2, plans(1, "A", 1, "B")).apply(2))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("2024-06-02", "id=1", "plan='A'", "plan='B'", "--order-by");
    assertThat(history.versions()).containsExactly("1|A|1|NULL");
  }

  @Test
  void aColumnPicksTheLastRowAndNeedNotBeTracked() throws IOException {
    String columns = "id int, plan string, at long?";
    Object[] flags = {"--order-by", "at", "--select", "id, plan"};
    history.put(1, TestTable.of(columns, 1, "B", 10L, 1, "A", 9L, 1, "X", 9L, 1, "C", null));
    history.put(2, TestTable.of(columns, 1, "B", 11L)).applyAll(flags);

    assertThat(history.versions()).containsExactly("1|B|1|NULL");
    assertThatThrownBy(
            () -> history.put(3, TestTable.of(columns, 1, "A", 5L, 1, "B", 5L)).apply(3, flags))
        .hasMessageContaining("They tie on --order-by at");
  }

  @Test
  void nullToNullAndNanToNanAreNoChange() throws IOException {
    String columns = "id int, plan string?, rate double";
    double otherNan = Double.longBitsToDouble(0xfff8000000000123L);
    history.put(1, TestTable.of(columns, 1, null, Double.NaN, 2, "x", 0.0));
    history.put(2, TestTable.of(columns, 1, null, otherNan, 2, "x", -0.0));
    history.put(3, TestTable.of(columns, 1, "gold", Double.NaN, 2, "x", 0.0));
    history.put(4, TestTable.of(columns, 1, null, Double.NaN, 2, "x", 0.0)).applyAll();

    assertThat(history.versions())
        .containsExactly("1|NULL|NaN|1|3", "1|NULL|NaN|4|NULL", "1|gold|NaN|3|4", "2|x|0|1|NULL");
  }

  @Test
  void aMapInAnotherOrderIsNoChange() throws IOException {
    Schema schema =
        SchemaBuilder.record("Row")
            .fields()
            .requiredInt("id")
            .name("labels")
            .type()
            .map()
            .values()
            .intType()
            .noDefault()
            .endRecord();
    TreeMap<String, Integer> labels = new TreeMap<>(Map.of("a", 1, "b", 2));
    history.put(1, new TestTable(schema, List.of(List.of(1, labels))));
    history.put(2, new TestTable(schema, List.of(List.of(1, labels.descendingMap())))).applyAll();

    assertThat(history.versions()).containsExactly("1|[a=1|b=2]|1|NULL");
  }

  @Test
  void keysOfTwoColumnsStayApartAndMayNotBeNull() throws IOException {
    DailyInputs pairs = new DailyInputs(folder, "--key", "a,b");
    String columns = "a string, b string?";
    pairs.put(1, TestTable.of(columns, "4", "56", "45", "6", "a\0", "b", "a", "\0b")).apply(1);

    assertThat(pairs.versions()).hasSize(4);
    assertThatThrownBy(() -> pairs.put(2, TestTable.of(columns, "7", null)).apply(2))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("key column b is null", "2024-06-02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"map", "semi", "reduce"})
  void aKeyThatWasAwayDoesNotMatchOnThatDay(String strategy) throws IOException {
    history
        .put(1, plans(1, "A", 2, "B"))
        .put(2, plans(2, "B"))
        .put(3, plans(1, "A", 2, "B"))
        .applyAll();
    Path left =
        TestTable.of("id int, day date", 1, june(1), 1, june(2), 1, june(3))
            .write(folder.resolve("left"));

    history
        .jobs()
        .run(
            "join",
            "--left",
            left,
            "--right",
            history.out(),
            "--on",
            "id",
            "--as-of",
            "day",
            "--strategy",
            strategy,
            "--select",
            "day, plan",
            "--out",
            folder.resolve("out"));

    assertThat(history.versions()).containsExactly("1|A|1|2", "1|A|3|NULL", "2|B|1|NULL");
    assertThat(TestTable.read(folder.resolve("out")).lines())
        .containsExactlyInAnyOrder("2024-06-01|A", "2024-06-03|A");
  }

  @Test
  void aShrunkenSnapshotNeedsLeaveAndCanBeUndone() throws IOException {
    history.put(1, keys(100)).put(4, keys(100)).applyAll();
    List<String> whole = history.versions();
    assertThat(whole).hasSize(100).allMatch(version -> version.endsWith("|1|NULL"));

    for (int left : new int[] {49, 0}) {
      assertThatThrownBy(() -> history.put(2, keys(left)).apply(2, "--reducers", "3"))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("2024-06-02", (100 - left) + " of the 100", "--allow-shrink");
    }
    assertThat(history.versions()).isEqualTo(whole);
    history.apply(2, "--allow-shrink");
    history.applyAll("--force");
    assertThat(history.versions()).hasSize(200).contains("0|1|2", "0|4|NULL");
    history.put(2, keys(50)).apply(2);
    history.put(2, keys(100)).apply(2);
    assertThat(history.versions()).isEqualTo(whole);
  }

  @Test
  void aNewColumnMakesVersionsOnlyWhereItHasAValue() throws IOException {
    history
        .put(2, TestTable.of("zip string?, id int, PLAN string", "x", 1, "A", null, 2, "B"))
        .apply(2);
    history.put(1, plans(1, "A", 2, "B")).apply(1);

    assertThat(TestTable.read(history.out()).names())
        .containsExactly("id", "plan", "zip", "valid_from", "valid_to");
    assertThat(history.versions())
        .containsExactly("1|A|NULL|1|2", "1|A|x|2|NULL", "2|B|NULL|1|NULL");
  }

  @Test
  void typesThatCannotMergeAreRefusedWithBothDays() throws IOException {
    history.put(1, plans(1, "A")).apply(1);

    assertThatThrownBy(() -> history.put(2, TestTable.of("id int, plan long", 1, 5L)).apply(2))
        .hasMessageContainingAll("plan", "2024-06-01", "2024-06-02");
  }

  @Test
  void aDayThatIsNamedMustHaveInput() throws IOException {
    assertThatThrownBy(history::applyAll)
        .hasMessageContainingAll("No day from 2024-06-01", "in/2024-06-30");
    history.put(1, plans(1, "A")).apply(1);
    history.purge(1);

    for (int day : new int[] {1, 2}) {
      assertThatThrownBy(() -> history.apply(day))
          .isInstanceOf(TenonException.class)
          .hasMessageContaining("in/" + june(day));
    }
    history.applyAll();
    assertThat(history.versions()).containsExactly("1|A|1|NULL");
  }

  @Test
  void otherRulesNeedARebuildFromAllInputs() throws IOException {
    history.put(1, plans(1, "A")).put(2, plans(1, "B")).applyAll();

    assertThatThrownBy(() -> history.apply(2, "--select", "id"))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining("--from 2024-06-01 --to 2024-06-02");
    history.applyAll("--select", "id");
    history.purge(1);
    assertThatThrownBy(history::applyAll).hasMessageContaining("the input of 2024-06-01 is gone");
    assertThat(history.versions()).containsExactly("1|1|NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "_restated"})
  void aDamagedHistoryIsNotBuiltOn(String part) throws IOException {
    history.put(1, plans(1, "A")).put(3, plans(1, "A")).applyAll("--mode", "delta");
    try (Stream<Path> files = Files.list(history.out().resolve(part))) {
      Files.delete(
          files.filter(file -> file.toString().endsWith(".avro")).findFirst().orElseThrow());
    }

    assertThatThrownBy(() -> history.put(2, plans(1, "B")).apply(2, "--mode", "delta"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("The history is damaged", ".avro");
  }

  @Test
  void daysThatArriveTogetherAreAllApplied() throws IOException {
    history.put(1, plans(1, "A")).put(2, plans(1, "B")).put(3, plans(1, "A"));

    Stream.of(1, 2, 3)
        .map(
            day ->
                CompletableFuture.runAsync(
                    () -> history.apply(day), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(history.versions()).containsExactly("1|A|1|2", "1|A|3|NULL", "1|B|2|3");
  }
}
