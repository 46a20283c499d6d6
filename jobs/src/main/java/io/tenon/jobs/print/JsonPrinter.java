package io.tenon.jobs.print;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.Schemas;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.avro.Schema;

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
