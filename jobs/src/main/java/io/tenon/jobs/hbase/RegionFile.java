package io.tenon.jobs.hbase;

import io.tenon.jobs.fs.StrictFiles;
import io.tenon.jobs.row.ByteSink;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Writes one region's HFile. HBase's own output format would make missing parent folders, and so
 * let an orphaned task bring back the folder of a run that has lost its lock.
 */
final class RegionFile implements PageWriter.Sink, Closeable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final OutputStream out;
  private final HFile.Writer writer;
  private final long now = System.currentTimeMillis();

  RegionFile(Configuration configuration, Path path) throws IOException {
    ColumnFamilyDescriptor family = NewTable.family();
    out = new BufferedOutputStream(StrictFiles.of(configuration, path).create(path), BUFFER_BYTES);
    writer =
        HFile.getWriterFactoryNoCache(ClientSettings.forClient(configuration))
            .withOutputStream(new FSDataOutputStream(out, null))
            .withFileContext(
                new HFileContextBuilder()
                    .withBlockSize(family.getBlocksize())
                    .withIncludesMvcc(false)
                    .withCreateTime(now)
                    .build())
            .create();
  }

  @Override
  public void accept(byte[] rowKey, ByteSink value) throws IOException {
    writer.append(new KeyValue(rowKey, Layout.FAMILY, Layout.QUALIFIER, now, value.toByteArray()));
  }

  @Override
  public void close() throws IOException {
    try (out) {
      writer.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(now));
      writer.appendFileInfo(HStoreFile.MAJOR_COMPACTION_KEY, Bytes.toBytes(true));
      writer.close();
    }
  }
}
