package io.tenon.bench.contender;

import static java.util.stream.Collectors.joining;

import io.tenon.bench.answer.Answers;
import io.tenon.bench.answer.Checksum;
import io.tenon.bench.data.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;

/** Reads back the text of a table. Both contenders are given the schema. */
public record Ingest(Path csv, Path table) implements Query.InSql {
  @Override
  public List<Path> inputs() {
    return List.of(csv);
  }

  @Override
  public List<String> tenon(Function<Path, String> address) throws IOException {
    Path schema = table.resolveSibling(table.getFileName() + ".avsc");
    Files.writeString(schema, TableFiles.schema(table).toString());
    return List.of("ingest", "--in=" + address.apply(csv), "--schema=" + address.apply(schema));
  }

  @Override
  public List<String> sql() throws IOException {
    String columns =
        TableFiles.schema(table).getFields().stream()
            .map(field -> field.name() + " " + type(field.schema()))
            .collect(joining(", "));
    return List.of(
        "CREATE OR REPLACE TEMPORARY VIEW input (%s) USING csv OPTIONS (path %s, header true)"
            .formatted(columns, Spark.literal(csv)),
        "SELECT * FROM input");
  }

  @Override
  public Checksum answer() throws IOException {
    return Answers.kept(table, "copy", Checksum::of);
  }

  /** Spark knows the fact table's types by their Avro names. */
  private static String type(Schema column) {
    return (column.isUnion() ? column.getTypes().get(1) : column).getName();
  }
}
