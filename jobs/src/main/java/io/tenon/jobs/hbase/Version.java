package io.tenon.jobs.hbase;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.table.Manifest;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;

/**
 * One load's table in HBase, as its manifest names it.
 *
 * @param instance the cluster id of the HBase that holds it
 * @param key the names of the key columns, in row key order
 * @param largestKeyBytes the size of the rows of the key that has most
 */
record Version(String instance, String table, List<String> key, Layout layout, long largestKeyBytes)
    implements Serializable {
  private static final String FORMAT = "hbase.format";
  private static final String INSTANCE = "hbase.instance";
  private static final String TABLE = "hbase.table";
  private static final String KEY = "hbase.key";
  private static final String PAGES = "hbase.pages";
  private static final String LARGEST = "hbase.largest-key-bytes";

  static Version of(Manifest manifest) {
    if (number(manifest, FORMAT) > Layout.FORMAT_VERSION) {
      throw new RunFailedException(
          String.format(
              "Run %s loaded HBase in format %s, and this Tenon reads up to %d. Upgrade Tenon.",
              manifest.runId(), detail(manifest, FORMAT), Layout.FORMAT_VERSION));
    }
    long pages = number(manifest, PAGES);
    if (pages < 1 || pages > Integer.MAX_VALUE) {
      throw damaged(manifest, PAGES);
    }
    return new Version(
        detail(manifest, INSTANCE),
        detail(manifest, TABLE),
        List.of(detail(manifest, KEY).split(",", -1)),
        new Layout((int) pages),
        number(manifest, LARGEST));
  }

  /** The table that a manifest commits, whatever its format. */
  static Optional<String> tableOf(Manifest manifest) {
    return Optional.ofNullable(manifest.details().get(TABLE));
  }

  Map<String, String> details() {
    return new TreeMap<>(
        Map.of(
            FORMAT, Integer.toString(Layout.FORMAT_VERSION),
            INSTANCE, instance,
            TABLE, table,
            KEY, String.join(",", key),
            PAGES, Integer.toString(layout.pages()),
            LARGEST, Long.toString(largestKeyBytes)));
  }

  TableName name() {
    return TableName.valueOf(table);
  }

  /** Why this version cannot be read through {@code client}, if it cannot. */
  Optional<String> fault(Client client) throws IOException {
    String reached = client.instance();
    if (!reached.equals(instance)) {
      return Optional.of("it was loaded into the HBase " + instance + ", and this is " + reached);
    }
    if (!client.hasTable(name())) {
      return Optional.of("its HBase table " + table + " is gone");
    }
    boolean sealed =
        client.call("read the HBase table " + table, Client.onTable(name(), Version::isSealed));
    return sealed ? Optional.empty() : Optional.of("its HBase table " + table + " was emptied");
  }

  static boolean isSealed(Table table) throws IOException {
    return table.exists(new Get(Layout.SEAL));
  }

  private static long number(Manifest manifest, String name) {
    String text = detail(manifest, name);
    if (!text.matches("\\d{1,18}")) {
      throw damaged(manifest, name);
    }
    return Long.parseLong(text);
  }

  private static String detail(Manifest manifest, String name) {
    return Optional.ofNullable(manifest.details().get(name))
        .orElseThrow(() -> damaged(manifest, name));
  }

  private static RunFailedException damaged(Manifest manifest, String name) {
    return new RunFailedException(
        String.format(
            "The manifest of run %s has no usable %s. Run its hbase-load again with --force.",
            manifest.runId(), name));
  }
}
