package io.tenon.jobs.history;

import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.List;

/** A folder of inputs for the days of June 2024, and the history that they are applied to. */
final class DailyInputs {
  private final TestJobs jobs = new TestJobs();
  private final Path folder;
  private final List<String> rules;
  private int writes;

  DailyInputs(Path folder, String... rules) {
    this.folder = folder;
    this.rules = List.of(rules);
  }

  static LocalDate june(int day) {
    return LocalDate.of(2024, 6, day);
  }

  TestJobs jobs() {
    return jobs;
  }

  Path out() {
    return folder.resolve("history");
  }

  /** Each input gets a later time, as a correction would, however coarse the clock. */
  DailyInputs put(int day, TestTable table) throws IOException {
    Files.setLastModifiedTime(
        table.write(folder.resolve("in/" + june(day))).resolve("part-0.avro"),
        FileTime.fromMillis(1000L * ++writes));
    return this;
  }

  void purge(int day) throws IOException {
    Files.delete(folder.resolve("in/" + june(day) + "/part-0.avro"));
    Files.delete(folder.resolve("in/" + june(day)));
  }

  Manifest apply(int day, Object... flags) {
    return run("--day", june(day), List.of(flags));
  }

  Manifest applyAll(Object... flags) {
    return run("--from", june(1), "--to", june(30), List.of(flags));
  }

  /** The stored rows in order, with their days as days of the month. */
  List<String> versions() throws IOException {
    return TestTable.read(out()).lines().stream()
        .map(line -> line.replaceAll("2024-06-0?", ""))
        .sorted()
        .toList();
  }

  private Manifest run(Object... flags) {
    return jobs.run("history", "--in", folder + "/in/{day}", "--out", out(), rules, List.of(flags));
  }
}
