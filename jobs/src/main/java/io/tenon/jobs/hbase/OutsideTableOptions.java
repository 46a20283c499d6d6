package io.tenon.jobs.hbase;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A join's flags that declare the row key and the columns of {@code hbase:TABLE}. */
public final class OutsideTableOptions {
  @Option(
      names = "--hbase-key",
      paramLabel = "PARTS",
      description =
          "The row key of hbase:TABLE, part by part: 'id long as bytes', or 'city text, n int as text'.")
  private @Nullable String key;

  @Option(
      names = "--hbase-separator",
      paramLabel = "TEXT",
      description = "What stands between the parts of that row key. \\x00 is a zero byte.")
  private @Nullable String separator;

  @Option(
      names = "--hbase-columns",
      paramLabel = "CELLS",
      description = "The cells to read from hbase:TABLE: 'd:plan text, years=d:age int as bytes'.")
  private @Nullable String columns;

  /** Whether any of these flags was given. */
  public boolean isGiven() {
    return key != null || separator != null || columns != null;
  }

  /** The parts of the key, then the cells, which are null where a row lacks them. */
  public Schema schema() {
    return declaration().schema();
  }

  /** Lookups in {@code hbase:TABLE} by these columns of {@link #schema}, in the order of --on. */
  public LookupTable open(String path, List<Integer> rightColumns) {
    String table = path.substring(LookupTables.OUTSIDE.length());
    TableNames.checked(table, "--right");
    Declaration declared = declaration();
    List<Integer> parts = IntStream.range(0, declared.key().size()).boxed().toList();
    return new OutsideTable(
        table, declared, LookupTables.keyOrder(path, declared.schema(), parts, rightColumns));
  }

  private Declaration declaration() {
    String between =
        Pattern.compile("\\\\x([0-7]\\p{XDigit})")
            .matcher(Objects.requireNonNullElse(separator, ""))
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
    return Declaration.parse(
        Objects.requireNonNullElse(key, ""), between, Objects.requireNonNullElse(columns, ""));
  }
}
