package io.tenon.bench.answer;

import static io.tenon.bench.data.Mixer.mix;

import io.tenon.bench.data.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;

/** A cursor over one file, which has the {@link ValueHash} of each column of the current row. */
final class Rows {
  interface Scan<T> {
    T of(Rows rows) throws IOException;
  }

  private final DataFileReader<long[]> file;
  private final List<String> names;
  private final long[] nameHashes;
  private final long[] values;

  private Rows(DataFileReader<long[]> file) {
    this.file = file;
    names = file.getSchema().getFields().stream().map(Schema.Field::name).toList();
    nameHashes = names.stream().mapToLong(ValueHash::ofText).toArray();
    values = new long[names.size()];
  }

  /** Scans a table's files in parallel, and returns the result for each. */
  static <T> List<T> scan(Path table, Scan<T> scan) throws IOException {
    return TableFiles.map(
        table,
        path -> {
          try (DataFileReader<long[]> file = new DataFileReader<>(path.toFile(), new Hasher())) {
            return scan.of(new Rows(file));
          }
        });
  }

  /** What a column adds to {@link #total}. */
  static long term(long nameHash, long valueHash) {
    return mix(nameHash + valueHash);
  }

  boolean next() throws IOException {
    if (!file.hasNext()) {
      return false;
    }
    file.next(values);
    return true;
  }

  int column(String name) {
    if (!names.contains(name)) {
      throw new IllegalArgumentException("There is no column " + name + " among " + names);
    }
    return names.indexOf(name);
  }

  int[] columns(List<String> wanted) {
    return wanted.stream().mapToInt(this::column).toArray();
  }

  int[] columnsExcept(List<String> unwanted) {
    return IntStream.range(0, names.size())
        .filter(column -> !unwanted.contains(names.get(column)))
        .toArray();
  }

  long value(int column) {
    return values[column];
  }

  boolean hasNull(int[] columns) {
    for (int column : columns) {
      if (values[column] == ValueHash.NULL) {
        return true;
      }
    }
    return false;
  }

  /** A hash of these values, whatever their columns are called. */
  long key(int[] columns) {
    long hash = 3;
    for (int column : columns) {
      hash = mix(hash) + values[column];
    }
    return hash;
  }

  /** A hash of these names and values. It is a sum, so a joined row's is that of its two halves. */
  long total(int[] columns) {
    long total = 0;
    for (int column : columns) {
      total += term(nameHashes[column], values[column]);
    }
    return total;
  }

  private static final class Hasher implements DatumReader<long[]> {
    private ValueHash[] columns = {};

    @Override
    public void setSchema(Schema schema) {
      columns = ValueHash.fields(schema);
    }

    @Override
    public long[] read(long[] into, Decoder in) throws IOException {
      for (int column = 0; column < columns.length; column++) {
        into[column] = columns[column].read(in);
      }
      return into;
    }
  }
}
