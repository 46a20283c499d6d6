package io.tenon.jobs.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.FileRange;
import io.tenon.jobs.table.Partition;
import io.tenon.jobs.table.TableFile;
import io.tenon.jobs.table.Versions;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.ConstantVector;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Opens a table's files in whatever format each has, and adds the columns that its folders give.
 */
public final class TableReader {
  private final Configuration configuration;
  private final Scan scan;
  private final Map<List<String>, Stored> byPartitionKeys = new HashMap<>();

  /**
   * The columns that files hold themselves.
   *
   * @param positions each one's place in the table
   */
  private record Stored(Scan scan, List<Integer> positions) {}

  public TableReader(Configuration configuration, Scan scan) {
    this.configuration = configuration;
    this.scan = scan;
  }

  /** The schema that a file has for its own rows. */
  public static Schema inspect(Configuration configuration, TableFile file) throws IOException {
    try (OpenFile open = new OpenFile(configuration, file)) {
      return open.format().inspect(open);
    }
  }

  /** Whether a file starts as those of Avro, Parquet and ORC do. */
  public static boolean isTableFile(Configuration configuration, TableFile file)
      throws IOException {
    try (InputStream in = Versions.open(configuration, file)) {
      String start = new String(in.readNBytes(64), ISO_8859_1);
      // A header may well begin with ORC or PARENT, but no text has such control characters.
      return start.matches("(?s)(Obj|PAR[1E]|ORC).*")
          && start.chars().anyMatch(code -> code < '\t');
    }
  }

  /** Opens a range. Ranges that cover a file give each of its rows once. */
  public BatchReader open(FileRange range) throws IOException {
    Partition partition = range.file().partition();
    OpenFile file = new OpenFile(configuration, range.file());
    try {
      if (partition.names().isEmpty()) {
        return file.format().open(file, range, scan);
      }
      Stored stored =
          byPartitionKeys.computeIfAbsent(partition.names(), keys -> without(partition));
      return new WithPartition(file.format().open(file, range, stored.scan()), stored, partition);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private Stored without(Partition partition) {
    List<Schema.Field> own =
        scan.schema().getFields().stream().filter(column -> !partition.has(column)).toList();
    List<Integer> positions = own.stream().map(Schema.Field::pos).toList();
    Set<Integer> columns =
        IntStream.range(0, own.size())
            .filter(i -> scan.columns().contains(positions.get(i)))
            .boxed()
            .collect(Collectors.toSet());
    List<Clause> filter =
        scan.filter().stream()
            .filter(condition -> positions.containsAll(condition.expr().columns().keySet()))
            .map(condition -> condition.with(condition.expr().movingColumns(positions::indexOf)))
            .toList();
    return new Stored(
        new Scan(Schemas.withColumns(scan.schema(), own), columns, filter), positions);
  }

  private final class WithPartition implements BatchReader {
    private final BatchReader file;
    private final Stored stored;
    private final Batch batch = new Batch(scan.schema().getFields().size());

    WithPartition(BatchReader file, Stored stored, Partition partition) {
      this.file = file;
      this.stored = stored;
      for (Schema.Field column : scan.schema().getFields()) {
        if (partition.has(column)) {
          batch.setColumn(
              column.pos(),
              new ConstantVector(ValueType.of(column.schema()), partition.value(column)));
        }
      }
    }

    @Override
    public @Nullable Batch next() throws IOException {
      Batch own = file.next();
      if (own == null) {
        return null;
      }
      for (int column : stored.scan().columns()) {
        batch.setColumn(stored.positions().get(column), own.column(column));
      }
      return batch.select(own.rows(), own.count());
    }

    @Override
    public long position() throws IOException {
      return file.position();
    }

    @Override
    public long skipped() {
      return file.skipped();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
