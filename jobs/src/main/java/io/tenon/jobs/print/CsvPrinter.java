package io.tenon.jobs.print;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.Schemas;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Prints a header and then each row as CSV. */
final class CsvPrinter implements RowConsumer {
  private final int columns;
  private final @Nullable String nullText;
  private final CsvWriter csv;

  CsvPrinter(Schema schema, String nullText, Writer out) {
    columns = schema.getFields().size();
    this.nullText = nullText.isEmpty() ? null : nullText;
    csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Unmistakable(Schemas.names(schema)))
            .build(out);
    csv.writeRecord(Schemas.names(schema));
  }

  @Override
  public void accept(Row row) throws IOException {
    CsvWriter.CsvWriterRecord cells = csv.writeRecord();
    for (int column = 0; column < columns; column++) {
      Object value = row.value(column);
      cells.writeField(value == null ? nullText : ValueText.of(value));
    }
    cells.endRecord();
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }

  /** Quotes the text that would make a row read back as a blank line, or as the header again. */
  private record Unmistakable(List<String> names) implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int column) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int column, String value) {
      return value.isBlank()
          || (line > 1 && column == 0 && value.replace("\uFEFF", "").equals(names.get(0)));
    }
  }
}
