package io.tenon.jobs.ingest;

import io.tenon.jobs.expr.RowShape;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowWriter;
import java.io.IOException;

/** Passes each loaded row through {@code --where} and {@code --select}. */
final class ShapedWriter implements RowWriter {
  private final ByteSink buffer = new ByteSink();
  private final Row row;
  private final RowShape.Shaper shaper;

  ShapedWriter(RowShape shape, RowWriter out) {
    row = new Row(shape.input());
    shaper = shape.open(out);
  }

  @Override
  public ByteSink buffer() {
    return buffer;
  }

  @Override
  public void endRow() throws IOException {
    shaper.accept(row.at(buffer.array(), 0));
    buffer.clear();
  }

  long filtered() {
    return shaper.filtered();
  }
}
