package io.tenon.jobs.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Writes and reads container files with Avro's own library, the yardstick for Tenon's code. */
public final class StockFiles {
  public static final Schema IDS = record("id:'long'");

  private StockFiles() {}

  /** A record schema from fields such as {@code id:'long'} or {@code zip:['null','string']}. */
  public static Schema record(String... fields) {
    String list =
        Stream.of(fields)
            .map(field -> "{'name':'" + field.replaceFirst(":", "','type':") + "}")
            .collect(Collectors.joining(","));
    return new Schema.Parser()
        .parse(("{'type':'record','name':'Row','fields':[" + list + "]}").replace('\'', '"'));
  }

  public static GenericRecord row(Schema schema, Object... values) {
    GenericRecord row = new GenericData.Record(schema);
    for (int i = 0; i < values.length; i++) {
      row.put(i, values[i]);
    }
    return row;
  }

  /** Writes one row. */
  public static Path write(Path file, Schema schema, Object... values) throws IOException {
    try (DataFileWriter<GenericRecord> writer = create(file, schema, "null")) {
      writer.append(row(schema, values));
    }
    return file;
  }

  /**
   * Writes the ids from {@code from} up to {@code to} in blocks of ten, and says where each ends.
   */
  public static List<Long> writeIds(Path file, String codec, long from, long to)
      throws IOException {
    List<Long> ends = new ArrayList<>();
    try (DataFileWriter<GenericRecord> writer = create(file, IDS, codec)) {
      ends.add(writer.sync());
      for (long id = from; id < to; id++) {
        writer.append(row(IDS, id));
        if ((id - from) % 10 == 9) {
          ends.add(writer.sync());
        }
      }
    }
    return ends;
  }

  /** The rows of a file, or of the files in a folder that Hive and Spark would read. */
  public static List<GenericRecord> read(Path path) throws IOException {
    List<GenericRecord> rows = new ArrayList<>();
    for (Path file : Files.isDirectory(path) ? visibleFiles(path) : List.of(path)) {
      try (DataFileReader<GenericRecord> reader =
          new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
        reader.forEach(rows::add);
      }
    }
    return rows;
  }

  public static List<Long> ids(Path path) throws IOException {
    return read(path).stream().map(row -> (Long) row.get("id")).toList();
  }

  public static List<Long> range(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  public static List<Path> visibleFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !file.getFileName().toString().matches("[_.].*"))
          .sorted()
          .toList();
    }
  }

  private static DataFileWriter<GenericRecord> create(Path file, Schema schema, String codec)
      throws IOException {
    Files.createDirectories(file.getParent());
    return new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))
        .setCodec(CodecFactory.fromString(codec))
        .create(schema, file.toFile());
  }
}
