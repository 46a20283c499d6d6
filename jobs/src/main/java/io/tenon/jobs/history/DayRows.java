package io.tenon.jobs.history;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.expr.RowText;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.shuffle.SortedRecords;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Picks the one row that counts among those that a day's input has for a key. */
final class DayRows {
  private final Rules rules;
  private final Schema columns;
  private final ByteSink order = new ByteSink();
  private final ByteSink last = new ByteSink();
  private final ByteSink rival = new ByteSink();
  private boolean tied;

  DayRows(Rules rules, Layout layout) {
    this.rules = rules;
    columns = layout.columns();
  }

  void clear() {
    order.clear();
    last.clear();
    tied = false;
  }

  boolean isEmpty() {
    return order.length() == 0;
  }

  /** Takes the next row in the order of {@code --order-by}. */
  void add(SortedRecords record) {
    byte[] bytes = record.array();
    int orderStart = record.keyStart() + record.groupLength();
    int orderLength = record.keyLength() - record.groupLength();
    if (!holds(order, bytes, orderStart, orderLength)) {
      clear();
      order.write(bytes, orderStart, orderLength);
      last.write(bytes, record.valueStart(), record.valueLength());
    } else if (!holds(last, bytes, record.valueStart(), record.valueLength())) {
      tied = true;
      rival.clear();
      rival.write(bytes, record.valueStart(), record.valueLength());
    }
  }

  /** The tracked columns, or no bytes if the key is absent or removed. */
  ByteSink last(long day) {
    if (tied) {
      Row row = new Row(columns).at((last.length() > 0 ? last : rival).array(), 0);
      List<Integer> key =
          Schemas.columns(columns, rules.key(), "--key").stream().map(Schema.Field::pos).toList();
      throw new RunFailedException(
          "The input of "
              + LocalDate.ofEpochDay(day)
              + " has different rows for the key "
              + RowText.of(row, key)
              + ":\n  "
              + show(last)
              + "\n  "
              + show(rival)
              + "\n"
              + (rules.orderBy() == null
                  ? "Correct it, or name the column that picks the last of them with --order-by"
                  : "They tie on --order-by "
                      + rules.orderBy()
                      + ". Correct it, or add a column there"));
    }
    return last;
  }

  /** The columns in which the two rows differ. */
  private String show(ByteSink bytes) {
    if (bytes.length() == 0) {
      return "a removal";
    }
    Row row = new Row(columns).at(bytes.array(), 0);
    Row other = new Row(columns).at((last.length() > 0 ? last : rival).array(), 0);
    Row another = new Row(columns).at((rival.length() > 0 ? rival : last).array(), 0);
    List<Integer> all = IntStream.range(0, columns.getFields().size()).boxed().toList();
    List<Integer> differing =
        all.stream()
            .filter(
                i ->
                    !Arrays.equals(
                        other.array(),
                        other.start(i),
                        other.end(i),
                        another.array(),
                        another.start(i),
                        another.end(i)))
            .toList();
    return RowText.of(row, differing.isEmpty() ? all : differing);
  }

  private static boolean holds(ByteSink kept, byte[] bytes, int start, int length) {
    return Arrays.equals(kept.array(), 0, kept.length(), bytes, start, start + length);
  }
}
