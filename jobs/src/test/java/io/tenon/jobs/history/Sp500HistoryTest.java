package io.tenon.jobs.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.Columns;
import io.tenon.jobs.testing.SharedData;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import io.tenon.jobs.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real snapshots of the members of the S&P 500, whose columns change three times. */
class Sp500HistoryTest {
  @TempDir Path folder;
  private final TestJobs jobs = new TestJobs();

  @Test
  void aSampleInShuffledOrderEqualsTheRebuild() throws IOException {
    compare(21);
  }

  @Test
  @Tag("slow")
  void allInShuffledOrderEqualTheRebuild() throws IOException {
    compare(1);
  }

  private void compare(int oneIn) throws IOException {
    List<LocalDate> days = ingest(oneIn);
    List<String> history = List.of("history", "--in", folder + "/in/{day}", "--key", "Symbol");
    jobs.run(
        history,
        "--out",
        folder.resolve("rebuilt"),
        "--from",
        days.get(0),
        "--to",
        days.get(days.size() - 1));
    Collections.shuffle(days, new Random(500));
    for (LocalDate day : days) {
      jobs.run(
          history,
          "--out",
          folder.resolve("shuffled"),
          "--day",
          day,
          "-Dtenon.history.sorted-bytes=0");
    }

    TestTable rebuilt = TestTable.read(folder.resolve("rebuilt"));
    TestTable shuffled = TestTable.read(folder.resolve("shuffled"));
    assertThat(shuffled.schema()).isEqualTo(rebuilt.schema());
    assertThat(shuffled.names()).startsWith("Symbol", "Name", "Sector", "Security", "GICS_Sector");
    assertThat(shuffled.lines().stream().sorted().toList())
        .isEqualTo(rebuilt.lines().stream().sorted().toList());
    List<String> tracked = shuffled.names().subList(0, shuffled.names().size() - 2);
    for (LocalDate day : days) {
      TestTable snapshot = TestTable.read(folder.resolve("in/" + day));
      assertThat(lines(asOf(shuffled, day), tracked))
          .as("%s", day)
          .hasSizeGreaterThan(450)
          .isEqualTo(lines(snapshot, tracked));
    }
  }

  private List<LocalDate> ingest(int oneIn) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(SharedData.path("sp500"))) {
      files = all.filter(file -> file.toString().endsWith(".csv")).sorted().toList();
    }
    assertThat(files).hasSize(186);
    List<LocalDate> days = new ArrayList<>();
    for (int i = 0; i < files.size(); i += oneIn) {
      Path file = files.get(i);
      LocalDate day = LocalDate.parse(file.getFileName().toString().replaceAll(".*_|\\.csv", ""));
      String columns =
          Files.readAllLines(file).get(0).replaceAll("[ -]", "_").replace(",", " string?,")
              + " string?";
      Path schema =
          Files.writeString(folder.resolve("text.avsc"), Columns.schema(columns).toString());
      jobs.run(
          "ingest",
          "--in",
          file,
          "--schema",
          schema,
          "--max-rejects",
          "10%",
          "--out",
          folder.resolve("in/" + day));
      days.add(day);
    }
    return days;
  }

  private static TestTable asOf(TestTable history, LocalDate day) {
    int from = history.names().indexOf("valid_from");
    return new TestTable(
        history.schema(),
        history.rows().stream()
            .filter(row -> !day.isBefore((LocalDate) row.get(from)))
            .filter(row -> !(row.get(from + 1) instanceof LocalDate end) || day.isBefore(end))
            .toList());
  }

  /** These columns of every row, with null for those that the table lacks. */
  private static List<String> lines(TestTable table, List<String> columns) {
    List<Integer> places = columns.stream().map(table.names()::indexOf).toList();
    return table.rows().stream()
        .map(row -> Texts.line(places.stream().map(at -> at < 0 ? null : row.get(at)).toList()))
        .sorted()
        .toList();
  }
}
