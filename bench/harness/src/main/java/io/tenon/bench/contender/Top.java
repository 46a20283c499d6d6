package io.tenon.bench.contender;

import io.tenon.bench.answer.Answers;
import io.tenon.bench.answer.Checksum;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The first ten rows of each group of a sort. */
public record Top(Sort sort) implements Query {
  private static final int COUNT = 10;

  @Override
  public List<Path> inputs() {
    return sort.inputs();
  }

  @Override
  public List<String> tenon(Function<Path, String> address) {
    return Stream.concat(sort.tenon(address).stream(), Stream.of("--top=" + COUNT)).toList();
  }

  @Override
  public Checksum answer() throws IOException {
    return Answers.kept(
        sort.table(),
        "top-" + sort.key(),
        table -> Answers.top(table, sort.groupBy(), Sort.TIME, COUNT));
  }

  @Override
  public Checksum checksum(Path result) throws IOException {
    return sort.checksum(result);
  }
}
