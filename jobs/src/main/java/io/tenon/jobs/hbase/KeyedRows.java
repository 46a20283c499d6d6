package io.tenon.jobs.hbase;

import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowWriter;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/** Finds the address of each row that is written to it, and hands on both. */
final class KeyedRows implements RowWriter {
  /** Takes a row and its address, which no lookup can find unless the key is free of nulls. */
  interface Sink {
    void accept(ByteSink address, boolean findable, Row row) throws IOException;
  }

  private final Layout layout;
  private final Sink next;
  private final KeyEncoder encoder;
  private final Row row;
  private final ByteSink buffer = new ByteSink();
  private final ByteSink address = new ByteSink();

  KeyedRows(Schema schema, List<KeyColumn> key, Layout layout, Sink next) {
    this.layout = layout;
    this.next = next;
    encoder = new KeyEncoder(schema, key);
    row = new Row(schema);
  }

  @Override
  public ByteSink buffer() {
    return buffer;
  }

  @Override
  public void endRow() throws IOException {
    row.at(buffer.array(), 0);
    next.accept(address, layout.address(encoder, row, address), row);
    buffer.clear();
  }
}
