package io.tenon.jobs.ingest.infer;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.ingest.name.ColumnMatch;
import io.tenon.jobs.ingest.text.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** The columns of files whose headers differ, matched by name as loading will match them. */
final class MergedColumns {
  private final List<String> headers = new ArrayList<>();
  private final List<Evidence> evidence = new ArrayList<>();

  MergedColumns(Map<List<String>, Observation.Layout> layouts, boolean named) {
    Observation.Layout first = layouts.values().iterator().next();
    layouts.forEach(
        (header, layout) -> {
          ColumnMatch match = new ColumnMatch(header, fields());
          boolean apart =
              named
                  ? match.extraColumns().size() == header.size()
                  : header.size() != headers.size();
          if (apart && !headers.isEmpty()) {
            throw new RunFailedException(
                layout.file()
                    + (named
                        ? " has no header name in common with "
                        : " has another number of columns than ")
                    + first.file()
                    + ". Check its header and delimiter, or name only the files of one table in --in.");
          }
          for (int column : match.extraColumns()) {
            // A delimiter at the end of each line makes a column with no name and no values.
            if (!named
                || !header.get(column).isEmpty()
                || layout.columns().get(column).total() > 0) {
              headers.add(header.get(column));
              evidence.add(new Evidence());
            }
          }
          if (headers.size() > Cells.MOST_COLUMNS) {
            throw new RunFailedException(
                "With "
                    + layout.file()
                    + ", the headers pass the limit of "
                    + Cells.MOST_COLUMNS
                    + " columns");
          }
        });
    List<Schema.Field> fields = fields();
    layouts.forEach(
        (header, layout) -> {
          int[] sources = new ColumnMatch(header, fields).sources();
          for (int field = 0; field < sources.length; field++) {
            if (sources[field] >= 0) {
              evidence.get(field).merge(layout.columns().get(sources[field]));
            }
          }
        });
  }

  List<String> headers() {
    return headers;
  }

  List<Evidence> evidence() {
    return evidence;
  }

  private List<Schema.Field> fields() {
    List<Evidence> none = Stream.generate(Evidence::new).limit(headers.size()).toList();
    return new TypeChoice(false, note -> {}).record(headers, none).getFields();
  }
}
