package io.tenon.bench.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.commons.io.FileUtils;

/** Folders of snappy Avro files. */
public final class TableFiles {
  /** Work on one file or folder. */
  public interface Work<T> {
    T on(Path path) throws IOException;
  }

  public interface Filler {
    void fill(Path folder) throws IOException;
  }

  private TableFiles() {}

  /** The files that Hive and Spark would read, in name order. */
  public static List<Path> list(Path table) throws IOException {
    try (Stream<Path> files = Files.list(table)) {
      return files
          .filter(file -> !file.getFileName().toString().matches("[_.].*"))
          .sorted()
          .toList();
    }
  }

  /** Does the work on each of a table's files, on all cores. */
  public static <T> List<T> map(Path table, Work<T> work) throws IOException {
    return list(table).parallelStream().map(file -> unchecked(work, file)).toList();
  }

  public static Schema schema(Path table) throws IOException {
    try (DataFileReader<Object> file =
        new DataFileReader<>(list(table).get(0).toFile(), new GenericDatumReader<>())) {
      return file.getSchema();
    }
  }

  /** Makes a folder unless it is there. An interrupted run leaves nothing under that name. */
  public static Path once(Path folder, Filler filler) throws IOException {
    if (!Files.exists(folder)) {
      Path unfinished = folder.resolveSibling("_" + folder.getFileName());
      FileUtils.deleteDirectory(unfinished.toFile());
      filler.fill(Files.createDirectories(unfinished));
      Files.move(unfinished, folder);
    }
    return folder;
  }

  static void write(Path folder, Column record, long rows, int files) {
    DatumWriter<Long> byNumber =
        new DatumWriter<>() {
          @Override
          public void setSchema(Schema schema) {}

          @Override
          public void write(Long row, Encoder out) throws IOException {
            record.values().write(row, out);
          }
        };
    write(
        folder,
        record.schema(),
        () -> byNumber,
        files,
        part -> LongStream.range(rows * part / files, rows * (part + 1) / files).iterator());
  }

  /** Writes the files on all cores. {@code rowsOfFile} is given a file's number, from 0. */
  static <T> void write(
      Path folder,
      Schema schema,
      Supplier<DatumWriter<T>> encoding,
      int files,
      IntFunction<Iterator<T>> rowsOfFile) {
    IntStream.range(0, files)
        .parallel()
        .forEach(
            part ->
                unchecked(
                    file -> writeFile(file, schema, encoding.get(), rowsOfFile.apply(part)),
                    folder.resolve("part-" + part + ".avro")));
  }

  private static <T> Path writeFile(
      Path file, Schema schema, DatumWriter<T> encoding, Iterator<T> rows) throws IOException {
    try (DataFileWriter<T> writer = new DataFileWriter<>(encoding)) {
      writer.setCodec(CodecFactory.snappyCodec()).create(schema, file.toFile());
      while (rows.hasNext()) {
        writer.append(rows.next());
      }
    }
    return file;
  }

  private static <T> T unchecked(Work<T> work, Path path) {
    try {
      return work.on(path);
    } catch (IOException failure) {
      throw new UncheckedIOException(path + ": " + failure.getMessage(), failure);
    }
  }
}
