package io.tenon.bench.contender;

import static java.util.stream.Collectors.joining;

import io.tenon.bench.answer.Answers;
import io.tenon.bench.answer.Checksum;
import io.tenon.bench.data.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** An inner join that keeps every column but the right key. */
public record Join(
    String strategy, Path left, List<String> leftKey, Path right, List<String> rightKey)
    implements Query.InTextbook {
  @Override
  public List<Path> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<String> tenon(Function<Path, String> address) throws IOException {
    return List.of(
        "join",
        "--left=" + address.apply(left),
        "--right=" + address.apply(right),
        "--on=" + pairs("%s=%s").collect(joining(",")),
        "--strategy=" + strategy,
        "--select=" + Stream.concat(columns(left), rightColumns()).collect(joining(", ")));
  }

  @Override
  public List<String> textbook(Function<Path, String> address) {
    return List.of(
        "-Dleft=" + address.apply(left),
        "-Dright=" + address.apply(right),
        "-Dleft.key=" + String.join(",", leftKey),
        "-Dright.key=" + String.join(",", rightKey),
        strategy);
  }

  @Override
  public List<String> sql() throws IOException {
    return List.of(select(Spark.avroTable(left), Spark.avroTable(right)));
  }

  String select(String leftTable, String rightTable) throws IOException {
    return String.format(
        "SELECT /*+ %s(r) */ l.*, %s FROM %s l JOIN %s r ON %s",
        strategy.equals("reduce") ? "SHUFFLE_HASH" : "BROADCAST",
        rightColumns().map(column -> "r." + column).collect(joining(", ")),
        leftTable,
        rightTable,
        pairs("l.%s = r.%s").collect(joining(" AND ")));
  }

  @Override
  public Checksum answer() throws IOException {
    return Answers.kept(
        left,
        "join-" + right.getFileName(),
        table -> Answers.join(table, leftKey, right, rightKey));
  }

  private Stream<String> pairs(String format) {
    return IntStream.range(0, leftKey.size())
        .mapToObj(part -> format.formatted(leftKey.get(part), rightKey.get(part)));
  }

  private Stream<String> rightColumns() throws IOException {
    return columns(right).filter(column -> !rightKey.contains(column));
  }

  private static Stream<String> columns(Path table) throws IOException {
    return TableFiles.schema(table).getFields().stream().map(Schema.Field::name);
  }
}
