package io.tenon.jobs.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.TableScan;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.NamespaceExistException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;

/** Makes and fills the HBase table of one load. Nothing reads it until a manifest names it. */
final class NewTable {
  private static final int BLOCK_BYTES = 16 * 1024;
  private static final int PUT_BATCH_BYTES = 2 << 20;
  private static final int PUT_BATCH_ROWS = 4000;
  private static final int LOAD_RETRIES = 6;

  private final Client client;
  private final TableName name;
  private List<Put> puts = new ArrayList<>();
  private long putBytes;

  NewTable(Client client, TableName name) {
    this.client = client;
    this.name = name;
  }

  /** Small blocks suit gets. A region has one file, so a Bloom filter has none to rule out. */
  static ColumnFamilyDescriptor family() {
    return ColumnFamilyDescriptorBuilder.newBuilder(Layout.FAMILY)
        .setBlocksize(BLOCK_BYTES)
        .setBloomFilterType(BloomType.NONE)
        .build();
  }

  TableName name() {
    return name;
  }

  void create(Owner owner, List<Region> regions) throws IOException {
    TableDescriptor descriptor =
        StoredTable.startedNow(name, owner).setColumnFamily(family()).build();
    byte[][] splits =
        regions.stream()
            .map(Region::firstKey)
            .sorted()
            .skip(1)
            .map(HexFormat.of()::parseHex)
            .toArray(byte[][]::new);
    client.callPatiently(
        "create the HBase table " + name,
        Client.asAdmin(
            admin -> {
              createNamespace(admin);
              if (splits.length == 0) {
                admin.createTable(descriptor);
              } else {
                admin.createTable(descriptor, splits);
              }
              return name;
            }));
  }

  /**
   * Has the region servers copy the regions' files. They could not move them out of an encryption
   * zone, or into one.
   */
  void adopt(List<Region> regions) throws IOException {
    List<Path> files =
        regions.stream().map(region -> new Path(requireNonNull(region.file()))).toList();
    if (files.isEmpty()) {
      return;
    }
    int loaded =
        client.callPatiently(
            "load HFiles into " + name,
            hbase -> {
              Configuration copying = new Configuration(hbase.getConfiguration());
              copying.setBoolean(BulkLoadHFiles.ALWAYS_COPY_FILES, true);
              // A server that cannot open the files would be asked again for minutes.
              copying.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, LOAD_RETRIES);
              return BulkLoadHFiles.create(copying)
                  .bulkLoad(name, Map.of(Layout.FAMILY, files))
                  .size();
            });
    if (loaded < files.size()) {
      throw new RunFailedException(
          "HBase took only " + loaded + " of the " + files.size() + " files of " + name);
    }
  }

  /** Puts the rows of a table that is in the order of their addresses. */
  void put(Configuration configuration, Table rows, List<KeyColumn> key, Layout layout)
      throws IOException {
    KeyEncoder encoder = new KeyEncoder(rows.schema(), key);
    ByteSink address = new ByteSink();
    PageWriter pages = new PageWriter((rowKey, value) -> add(rowKey, value.toByteArray()));
    TableScan.forEach(
        configuration,
        rows,
        row -> {
          if (layout.address(encoder, row, address)) {
            if (!pages.isAt(address)) {
              pages.startKey(address.toByteArray());
            }
            pages.add(row.array(), row.start(), row.length());
          }
        });
    pages.endPage();
  }

  /** Marks the table as whole, and returns once HBase has acknowledged every row. */
  void seal(String runId) throws IOException {
    add(Layout.SEAL, runId.getBytes(UTF_8));
    flush();
  }

  private void createNamespace(Admin admin) throws IOException {
    String namespace = name.getNamespaceAsString();
    if (namespace.equals(NamespaceDescriptor.DEFAULT_NAMESPACE_NAME_STR)
        || Arrays.stream(admin.listNamespaceDescriptors())
            .anyMatch(known -> known.getName().equals(namespace))) {
      return;
    }
    try {
      admin.createNamespace(NamespaceDescriptor.create(namespace).build());
    } catch (NamespaceExistException | AccessDeniedException expected) {
      // Another load was quicker, or this user may use it but not see it. Creating the table tells.
    }
  }

  private void add(byte[] rowKey, byte[] value) throws IOException {
    if (puts.size() == PUT_BATCH_ROWS || putBytes >= PUT_BATCH_BYTES) {
      flush();
    }
    puts.add(new Put(rowKey).addColumn(Layout.FAMILY, Layout.QUALIFIER, value));
    putBytes += rowKey.length + value.length;
  }

  private void flush() throws IOException {
    List<Put> batch = puts;
    puts = new ArrayList<>();
    putBytes = 0;
    client.call(
        "write to the HBase table " + name,
        Client.onTable(
            name,
            table -> {
              table.put(batch);
              return name;
            }));
  }
}
