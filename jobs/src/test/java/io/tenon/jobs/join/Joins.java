package io.tenon.jobs.join;

import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Joins tables of a test on their column {@code k}, each time in new folders. */
final class Joins {
  final TestJobs jobs = new TestJobs();
  private final Path folder;
  private int folders;
  private Path out;

  Joins(Path folder) {
    this.folder = folder;
  }

  Manifest run(TestTable left, TestTable right, Object... flags) throws IOException {
    return jobs.run(words(left, right, flags));
  }

  List<String> lines(TestTable left, TestTable right, Object... flags) throws IOException {
    run(left, right, flags);
    return result().lines();
  }

  /** What the last join published. */
  TestTable result() throws IOException {
    return TestTable.read(out);
  }

  List<Object> words(TestTable left, TestTable right, Object... flags) throws IOException {
    out = next();
    return List.of(
        "join",
        "--left",
        left.write(next()),
        "--right",
        right.write(next()),
        "--out",
        out,
        List.of(flags).contains("--on") ? List.of() : List.of("--on", "k"),
        List.of(flags));
  }

  private Path next() {
    return folder.resolve("table" + folders++);
  }
}
