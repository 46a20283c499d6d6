package io.tenon.bench.contender;

import io.tenon.bench.answer.Answers;
import io.tenon.bench.answer.Checksum;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Each group's rows together, the latest first. */
public record Sort(Path table, List<String> groupBy) implements Query.InTextbook {
  static final String TIME = "ts";

  @Override
  public List<Path> inputs() {
    return List.of(table);
  }

  @Override
  public List<String> tenon(Function<Path, String> address) {
    List<String> words =
        new ArrayList<>(
            List.of("sort", "--in=" + address.apply(table), "--order-by=" + TIME + " desc"));
    if (!groupBy.isEmpty()) {
      words.add("--group-by=" + key());
    }
    return words;
  }

  @Override
  public List<String> textbook(Function<Path, String> address) {
    return List.of(
        "-Dleft=" + address.apply(table), "-Dleft.key=" + key(), "-Dlatest.first=" + TIME, "sort");
  }

  @Override
  public List<String> sql() {
    return List.of(
        "SELECT * FROM %s DISTRIBUTE BY %s SORT BY %s, %s DESC"
            .formatted(Spark.avroTable(table), key(), key(), TIME));
  }

  @Override
  public Checksum answer() throws IOException {
    return Answers.kept(table, "sort-" + key(), rows -> Answers.sort(rows, groupBy));
  }

  @Override
  public Checksum checksum(Path result) throws IOException {
    return Checksum.ofSorted(result, groupBy, TIME);
  }

  String key() {
    return String.join(",", groupBy);
  }
}
