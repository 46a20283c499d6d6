package io.tenon.jobs.print;

import java.io.IOException;
import java.util.List;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import org.apache.avro.Schema;
import io.tenon.jobs.row.Schemas;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Writer;
/** Prints each row as one object on a line, with every column in schema order. */
final class JsonPrinter implements RowConsumer {
  private final List<String> names;
  private final JsonGenerator json;

  JsonPrinter(Schema schema, Writer out) throws IOException {
    names = Schemas.names(schema);
    json = ValueText.Json.FACTORY.createGenerator(out);
  }

  @Override
  public void accept(Row row) throws IOException {
    json.writeStartObject();
    for (int column = 0; column < names.size(); column++) {
      json.writeFieldName(names.get(column));
      ValueText.write(row.value(column), json);
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void finish() throws IOException {
    json.flush();
  }
}
