package io.tenon.bench.textbook;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;

/** Reads tables outside of an input format. A table is named by the setting that holds its path. */
final class AvroTables {
  interface RowAction {
    void accept(GenericRecord row) throws IOException;
  }

  private AvroTables() {}

  static Schema schema(Configuration settings, String table) throws IOException {
    try (DataFileStream<GenericRecord> rows = open(settings, files(settings, table)[0])) {
      return rows.getSchema();
    }
  }

  static void read(Configuration settings, String table, RowAction action) throws IOException {
    for (Path file : files(settings, table)) {
      readAll(open(settings, file), action);
    }
  }

  static void addToCache(Job job, String table) throws IOException {
    for (Path file : files(job.getConfiguration(), table)) {
      job.addCacheFile(file.toUri());
    }
  }

  static void readCache(JobContext task, RowAction action) throws IOException {
    for (URI file : task.getCacheFiles()) {
      File link = new File(new Path(file).getName());
      readAll(new DataFileReader<>(link, new GenericDatumReader<>()), action);
    }
  }

  private static void readAll(DataFileStream<GenericRecord> rows, RowAction action)
      throws IOException {
    try (rows) {
      for (GenericRecord row : rows) {
        action.accept(row);
      }
    }
  }

  private static Path[] files(Configuration settings, String table) throws IOException {
    Path pattern = new Path(settings.get(table), "*.avro");
    return FileUtil.stat2Paths(pattern.getFileSystem(settings).globStatus(pattern));
  }

  private static DataFileStream<GenericRecord> open(Configuration settings, Path file)
      throws IOException {
    return new DataFileStream<>(
        file.getFileSystem(settings).open(file), new GenericDatumReader<>());
  }
}
