package io.tenon.jobs.ingest.value;

import io.tenon.jobs.ingest.name.ColumnMatch;
import io.tenon.jobs.ingest.value.JsonValues.Members;
import io.tenon.jobs.ingest.value.JsonValues.Value;
import io.tenon.jobs.print.Terminal;
import io.tenon.jobs.row.ByteSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Writes a JSON object as a record. Keys match fields as a header's names do. */
final class JsonRecordWriter {
  private static final int MOST_REMEMBERED = 256;

  private final Schema schema;
  private final boolean ignoreExtraKeys;
  private final Map<Integer, byte[]> defaults = new HashMap<>();
  private final Map<List<String>, int[]> matches = new HashMap<>();

  JsonRecordWriter(Schema schema, boolean ignoreExtraKeys) {
    this.schema = schema;
    this.ignoreExtraKeys = ignoreExtraKeys;
  }

  void write(Members members, JsonWriter[] writers, ByteSink out) throws BadValueException {
    List<String> keys = new ArrayList<>(members.byKey().keySet());
    List<@Nullable Value> values = new ArrayList<>(members.byKey().values());
    int[] sources = match(keys);
    for (Schema.Field field : schema.getFields()) {
      int source = sources[field.pos()];
      try {
        if (source < 0 && field.hasDefaultValue()) {
          out.write(defaults.computeIfAbsent(field.pos(), position -> Defaults.bytes(field)));
        } else {
          writers[field.pos()].write(source < 0 ? null : values.get(source), out);
        }
      } catch (BadValueException e) {
        throw e.in(field.name());
      }
    }
  }

  private int[] match(List<String> keys) throws BadValueException {
    int[] sources = matches.get(keys);
    if (sources == null) {
      ColumnMatch match = new ColumnMatch(keys, schema.getFields());
      if (!ignoreExtraKeys && !match.extraColumns().isEmpty()) {
        throw new BadValueException(
            "the schema has no field for the key "
                + Terminal.quoted(keys.get(match.extraColumns().get(0)))
                + ". Add it, or give --ignore-extra-columns");
      }
      if (matches.size() == MOST_REMEMBERED) {
        matches.clear();
      }
      sources = match.sources();
      matches.put(keys, sources);
    }
    return sources;
  }
}
