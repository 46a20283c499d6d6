package io.tenon.jobs.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.testing.Columns;
import java.util.HexFormat;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class LayoutTest {
  /** Tables that are already loaded would give misses if this changed within one format. */
  @Test
  void addressesAreThoseOfTheStoredFormat() {
    Schema schema = Columns.schema("id long, city string");
    ByteSink row = new ByteSink();
    row.writeLong(-58);
    row.writeText("oslo");
    ByteSink address = new ByteSink();

    new Layout(1000)
        .address(
            new KeyEncoder(schema, KeyColumn.list(schema, "id,city", "--key")),
            new Row(schema).at(row.array(), 0),
            address);

    assertThat(Layout.FORMAT_VERSION).isEqualTo(1);
    assertThat(HexFormat.of().formatHex(address.toByteArray()))
        .isEqualTo("00000255007e8b406f736c6f00");
  }
}
