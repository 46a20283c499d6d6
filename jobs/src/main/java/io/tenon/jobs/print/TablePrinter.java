package io.tenon.jobs.print;

import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueType;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;

/** Prints rows in aligned columns. The first rows set the widths, so memory stays bounded. */
final class TablePrinter implements RowConsumer {
  private static final int MEASURED_ROWS = 1000;
  private static final int MEASURED_CHARACTERS = 1 << 22;

  /** A longer cell is printed whole, but does not widen its column. */
  private static final int WIDEST_COLUMN = 120;

  private final Writer out;
  private final String[] names;
  private final boolean[] numbers;
  private final int[] widths;
  private final List<String[]> held = new ArrayList<>();
  private long heldCharacters;
  private boolean measuring = true;

  TablePrinter(Schema schema, Writer out) {
    this.out = out;
    names = Schemas.names(schema).toArray(String[]::new);
    numbers = new boolean[names.length];
    widths = new int[names.length];
    for (Schema.Field field : schema.getFields()) {
      numbers[field.pos()] = ValueType.of(field.schema()).kind().isNumber();
      widths[field.pos()] = field.name().length();
    }
  }

  @Override
  public void accept(Row row) throws IOException {
    String[] cells = new String[names.length];
    for (int column = 0; column < cells.length; column++) {
      Object value = row.value(column);
      cells[column] = value == null ? "null" : Terminal.visible(ValueText.of(value));
    }
    if (!measuring) {
      print(cells);
      return;
    }
    held.add(cells);
    for (int column = 0; column < cells.length; column++) {
      int width = Terminal.width(cells[column]);
      widths[column] = Math.max(widths[column], width <= WIDEST_COLUMN ? width : 0);
      heldCharacters += cells[column].length();
    }
    if (held.size() == MEASURED_ROWS || heldCharacters > MEASURED_CHARACTERS) {
      printHeld();
    }
  }

  @Override
  public void finish() throws IOException {
    if (measuring) {
      printHeld();
    }
    out.flush();
  }

  private void printHeld() throws IOException {
    measuring = false;
    print(names);
    print(Arrays.stream(widths).mapToObj("-"::repeat).toArray(String[]::new));
    for (String[] cells : held) {
      print(cells);
    }
    held.clear();
  }

  private void print(String[] cells) throws IOException {
    for (int column = 0; column < cells.length; column++) {
      String padding = " ".repeat(Math.max(0, widths[column] - Terminal.width(cells[column])));
      out.write(column == 0 ? "" : "  ");
      out.write(numbers[column] ? padding : "");
      out.write(cells[column]);
      out.write(numbers[column] || column == cells.length - 1 ? "" : padding);
    }
    out.write('\n');
  }
}
