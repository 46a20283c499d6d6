package io.tenon.jobs.format.parquet;

import io.tenon.jobs.format.ColumnarFile;
import io.tenon.jobs.format.OpenFile;
import io.tenon.jobs.format.Statistics;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.table.PlainTypes;
import io.tenon.jobs.table.SchemaText;
import io.tenon.jobs.vector.FlatVector;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.VersionParser;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Parquet file's row groups. Pages are checked against their checksums, where they have
 * any.
 */
public final class ParquetFile implements ColumnarFile {
  static final String HIVE_PROLEPTIC_KEY = "writer.date.proleptic";

  private final OpenFile file;
  private final ParquetFileReader reader;
  private final MessageType type;
  private final List<ParquetField> columns;
  private final Schema schema;
  private final Optional<Schema> writtenAs;
  private final List<Group> groups;
  private final VersionParser.@Nullable ParsedVersion writer;
  private List<ParquetLeaf> started = List.of();
  private @Nullable PageReadStore pages;

  public ParquetFile(OpenFile file) throws IOException {
    this.file = file;
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs())
            .withAllocator(new ChunkBuffers())
            .withMaxAllocationInBytes(ChunkBuffers.BYTES)
            .usePageChecksumVerification(true)
            .build();
    try {
      reader = new ParquetFileReader(new Source(file), options);
    } catch (RuntimeException e) {
      refuseNewerTypes(file);
      throw e;
    }
    FileMetaData footer = reader.getFileMetaData();
    if (footer.getEncryptionType() != FileMetaData.EncryptionType.UNENCRYPTED) {
      throw file.unsupported("Parquet's encryption");
    }
    type = footer.getSchema();
    writer = version(footer.getCreatedBy());
    columns = new ParquetFields(file, type, footer.getKeyValueMetaData()).columns();
    schema =
        Schemas.ofStored(
            "Row",
            type.getFields().stream().map(Type::getName).toList(),
            columns.stream().map(ParquetField::schema).toList());
    // Other programs copy a footer's notes into files with other columns.
    writtenAs =
        Optional.ofNullable(footer.getKeyValueMetaData().get(PlainTypes.SCHEMA_KEY))
            .map(text -> SchemaText.parseStored(text, file.name()))
            .filter(
                own -> ParquetTypes.of(PlainTypes.of(own)).getFields().equals(type.getFields()));
    groups =
        reader.getRowGroups().stream()
            .map(
                group ->
                    new Group(
                        group.getColumns().isEmpty()
                            ? 0
                            : group.getStartingPos() + group.getCompressedSize() / 2,
                        group.getRowCount(),
                        group.getTotalByteSize()))
            .toList();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Optional<Schema> writtenAs() {
    return writtenAs;
  }

  @Override
  public List<Group> groups() {
    return groups;
  }

  @Override
  public Optional<Statistics> statistics(int group, int column) {
    if (!type.getType(column).isPrimitive()
        || type.getType(column).isRepetition(Type.Repetition.REPEATED)) {
      return Optional.empty();
    }
    BlockMetaData rows = reader.getRowGroups().get(group);
    ColumnPath path = ColumnPath.get(type.getFieldName(column));
    ParquetLeaf leaf = columns.get(column).leaves().get(0);
    return rows.getColumns().stream()
        .filter(chunk -> chunk.getPath().equals(path))
        .findFirst()
        .map(ColumnChunkMetaData::getStatistics)
        .map(
            found -> {
              boolean bounded = found.hasNonNullValue();
              long nulls = found.isNumNullsSet() ? found.getNumNulls() : -1;
              return new Statistics(
                  bounded ? leaf.bound(found.genericGetMin()) : null,
                  bounded ? leaf.bound(found.genericGetMax()) : null,
                  nulls != 0,
                  nulls != rows.getRowCount());
            });
  }

  @Override
  public Column column(int position) {
    ParquetField field = columns.get(position);
    ParquetLeaf leaf = field.leaves().get(0);
    return new Column() {
      @Override
      public boolean isFlat() {
        return type.getType(position).isPrimitive() && leaf.isFlat();
      }

      @Override
      public void fill(FlatVector vector, int count) throws IOException {
        leaf.fill(vector, count);
      }

      @Override
      public void write(int row, ByteSink out) {
        field.value().accept(out);
      }
    };
  }

  @Override
  public void start(int group, Set<Integer> wanted) throws IOException {
    started = wanted.stream().flatMap(column -> columns.get(column).leaves().stream()).toList();
    if (started.isEmpty()) {
      return;
    }
    for (ColumnChunkMetaData chunk : reader.getRowGroups().get(group).getColumns()) {
      if (chunk.getTotalSize() < 0 || chunk.getTotalSize() > file.file().bytes()) {
        throw new IOException("a column claims " + chunk.getTotalSize() + " bytes");
      }
    }
    reader.setRequestedSchema(
        new MessageType(type.getName(), wanted.stream().sorted().map(type::getType).toList()));
    releasePages();
    pages = reader.readRowGroup(group);
    for (ParquetLeaf leaf : started) {
      leaf.start(pages, writer);
    }
  }

  @Override
  public int next(int wanted) {
    return wanted;
  }

  @Override
  public void end() {
    started.forEach(ParquetLeaf::end);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      releasePages();
      reader.close();
    }
  }

  /** Not at a group's {@link #end}, when its last batch still points into them. */
  private void releasePages() {
    if (pages != null) {
      pages.close();
      pages = null;
    }
  }

  /** The library fails on a logical type that it does not know as it does on a damaged footer. */
  private static void refuseNewerTypes(OpenFile file) throws IOException {
    long end = file.file().bytes() - Integer.BYTES - ParquetFileWriter.MAGIC.length;
    List<SchemaElement> elements;
    try {
      file.seek(end);
      file.seek(end - BytesUtils.readIntLittleEndian(file));
      elements = Util.readFileMetaData(file, true).getSchema();
    } catch (IOException damaged) {
      return;
    }
    for (SchemaElement element : elements) {
      if (element.isSetLogicalType() && element.getLogicalType().getSetField() == null) {
        throw file.unsupported(
            "the logical type of column "
                + element.getName()
                + ", a recent one such as GEOMETRY or VARIANT,");
      }
    }
  }

  private static VersionParser.@Nullable ParsedVersion version(@Nullable String createdBy) {
    try {
      return createdBy == null ? null : VersionParser.parse(createdBy);
    } catch (VersionParser.VersionParseException unknownWriter) {
      return null;
    }
  }

  private record Source(OpenFile file) implements InputFile {
    @Override
    public long getLength() {
      return file.file().bytes();
    }

    @Override
    public SeekableInputStream newStream() {
      return new DelegatingSeekableInputStream(file) {
        @Override
        public long getPos() throws IOException {
          return file.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          file.seek(position);
        }

        /** The library would close a file whose footer it fails on. */
        @Override
        public void close() {}
      };
    }

    @Override
    public String toString() {
      return "it";
    }
  }
}
