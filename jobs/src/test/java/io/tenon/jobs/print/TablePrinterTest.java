package io.tenon.jobs.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.Schemas;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class TablePrinterTest {
  @Test
  void linesUpWideCharactersAndSpellsOutControlCharacters() throws IOException {
    Schema schema =
        Schemas.record(
            "Row",
            List.of(
                Schemas.field("city", Schema.create(Schema.Type.STRING), null),
                Schemas.field("n", Schema.create(Schema.Type.LONG), null)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowConsumer printer = Printers.table(schema, out);
    long number = 5;
    for (String city : List.of("乌鲁木齐", "Zu\u0308rich", "a\n\033")) {
      ByteSink row = new ByteSink();
      row.writeText(city);
      row.writeLong(number);
      number *= 10;
      printer.accept(new Row(schema).at(row.array(), 0));
    }
    printer.finish();
    assertThat(out.toString(UTF_8).lines())
        .containsExactly(
            "city        n",
            "--------  ---",
            "乌鲁木齐    5",
            "Zu\u0308rich     50",
            "a\\n\\033   500");
  }
}
