package io.tenon.jobs.table;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.Skipper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;

/** Converts a record whose fields may come in another order, or be missing. */
final class RecordConversion implements Conversion {
  private final Skipper[] skippers;
  private final List<Step> steps = new ArrayList<>();

  /**
   * Writes one field of the result, from the field at {@code source} or, if negative, from none.
   */
  private record Step(int source, Conversion conversion) {}

  RecordConversion(Schema from) {
    skippers = Schemas.parts(from).stream().map(Skipper::of).toArray(Skipper[]::new);
  }

  void take(int source, Conversion conversion) {
    steps.add(new Step(source, conversion));
  }

  /** Adds a field that the source lacks, with its default or else null. */
  void fill(Schema.Field field, String column) {
    boolean valued = Fields.hasValueByDefault(field);
    if (!valued && !field.schema().isNullable()) {
      throw new SchemaConflict("it lacks the column '" + column + "'");
    }
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    try {
      new GenericDatumWriter<Object>(field.schema())
          .write(
              valued ? GenericData.get().getDefaultValue(field) : null,
              EncoderFactory.get().directBinaryEncoder(encoded, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] constant = encoded.toByteArray();
    steps.add(new Step(-1, (in, out) -> out.write(constant)));
  }

  @Override
  public void convert(ByteCursor in, ByteSink out) {
    byte[] bytes = in.array();
    // Not a field, since a recursive type enters this method again before it returns.
    int[] starts = new int[skippers.length + 1];
    starts[0] = in.position();
    for (int i = 0; i < skippers.length; i++) {
      starts[i + 1] = skippers[i].skip(bytes, starts[i]);
    }
    Objects.checkIndex(starts[skippers.length], bytes.length + 1);
    for (Step step : steps) {
      step.conversion.convert(step.source < 0 ? in : in.at(bytes, starts[step.source]), out);
    }
    in.at(bytes, starts[skippers.length]);
  }
}
