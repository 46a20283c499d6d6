package io.tenon.bench.contender;

import io.tenon.bench.answer.Checksum;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A join that Tenon is given as a query, in place of flags. */
public record JoinInSql(Join join) implements Query {
  @Override
  public List<Path> inputs() {
    return join.inputs();
  }

  @Override
  public List<String> tenon(Function<Path, String> address) throws IOException {
    return List.of(
        "sql",
        "--query=" + join.select("facts", "details"),
        "--table=facts=" + address.apply(join.left()),
        "--table=details=" + address.apply(join.right()));
  }

  @Override
  public Checksum answer() throws IOException {
    return join.answer();
  }
}
