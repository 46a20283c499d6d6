package io.tenon.bench.answer;

import io.tenon.bench.data.TableFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;

/** A query's few rows as text, in any order, to compare engines whose types differ. */
public final class Cells {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

  /** Spark rounds a quotient of decimals to six places or more, where DuckDB has a double. */
  private static final int EXACT_PLACES = 6;

  private static final double ROUNDING = 5.1e-7;
  private static final double DOUBLE_ERROR = 1e-12;

  private final List<String[]> rows;

  Cells(List<String> lines) {
    rows =
        lines.stream()
            .map(line -> line.split("\t", -1))
            .sorted((left, right) -> Arrays.compare(left, right, Cells::compare))
            .toList();
  }

  /** Reads a folder of Avro, or a file with tabs between cells. A null is the empty text. */
  public static Cells read(Path result) throws IOException {
    if (!Files.isDirectory(result)) {
      return new Cells(Files.readAllLines(result));
    }
    GenericData data = new GenericData();
    data.addLogicalTypeConversion(new Conversions.DecimalConversion());
    data.addLogicalTypeConversion(new TimeConversions.DateConversion());
    List<String> lines = new ArrayList<>();
    for (Path part : TableFiles.list(result)) {
      try (DataFileReader<GenericRecord> file =
          new DataFileReader<>(part.toFile(), new GenericDatumReader<>(null, null, data))) {
        file.forEach(row -> lines.add(line(row)));
      }
    }
    return new Cells(lines);
  }

  public Checksum checksum() {
    return new Checksum(rows.size(), rows.stream().mapToLong(Arrays::hashCode).sum(), 0);
  }

  public void requireSameAs(Cells answer) throws IOException {
    if (rows.size() != answer.rows.size()) {
      throw new IOException(
          "the result has " + rows.size() + " rows, and should have " + answer.rows.size());
    }
    for (int row = 0; row < rows.size(); row++) {
      String[] found = rows.get(row);
      String[] right = answer.rows.get(row);
      if (!Arrays.equals(found, right, (left, other) -> agree(left, other) ? 0 : 1)) {
        throw new IOException(
            "the result has " + Arrays.toString(found) + " for " + Arrays.toString(right));
      }
    }
  }

  private static String line(GenericRecord row) {
    return String.join(
        "\t",
        IntStream.range(0, row.getSchema().getFields().size())
            .mapToObj(column -> Objects.toString(row.get(column), ""))
            .toList());
  }

  /** Numbers come first, by their values. */
  private static int compare(String left, String right) {
    boolean isNumber = NUMBER.matcher(left).matches();
    if (isNumber != NUMBER.matcher(right).matches()) {
      return isNumber ? -1 : 1;
    }
    return isNumber ? new BigDecimal(left).compareTo(new BigDecimal(right)) : left.compareTo(right);
  }

  private static boolean agree(String left, String right) {
    if (compare(left, right) == 0) {
      return true;
    }
    if (!NUMBER.matcher(left).matches() || !NUMBER.matcher(right).matches()) {
      return false;
    }
    BigDecimal found = new BigDecimal(left);
    BigDecimal answer = new BigDecimal(right);
    return Math.max(found.scale(), answer.scale()) > EXACT_PLACES
        && found.subtract(answer).abs().doubleValue()
            <= ROUNDING + DOUBLE_ERROR * answer.abs().doubleValue();
  }
}
