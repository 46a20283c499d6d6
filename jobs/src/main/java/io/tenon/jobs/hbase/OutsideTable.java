package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Task;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.row.RowConsumer;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * An HBase table that another program writes.
 *
 * @param order for each part of the row key, its place in the join's {@code --on}
 */
record OutsideTable(String table, Declaration declared, List<Integer> order)
    implements LookupTable {
  private static final int SAMPLED_KEYS = 100;

  @Override
  public Schema schema() {
    return declared.schema();
  }

  @Override
  public String describe() {
    return "the HBase table " + table;
  }

  @Override
  public void prepare(Configuration configuration, HBaseSite site) throws IOException {
    try (Client client = Client.ofDriver(configuration, site)) {
      client.secureTasks();
      if (!client.hasTable(TableName.valueOf(table))) {
        throw new RunFailedException("There is no HBase table " + table + ". Correct --right.");
      }
      refuseOtherWidths(client.call("read the HBase table " + table, this::sampleKeyWidths));
    }
  }

  @Override
  public RowConsumer open(Task task, Schema left, List<KeyColumn> leftKey, Results results)
      throws IOException {
    Finder finder = new OutsideFinder(declared, order.stream().map(leftKey::get).toList());
    return new Lookups(task, TableName.valueOf(table), left, finder, results);
  }

  /** Also shows, before any task starts, that the declared families exist and may be read. */
  private Set<Integer> sampleKeyWidths(Connection hbase) throws IOException {
    Scan scan =
        new Scan()
            .setLimit(SAMPLED_KEYS)
            .setFilter(new FilterList(new FirstKeyOnlyFilter(), new KeyOnlyFilter()));
    Set<Integer> widths = new TreeSet<>();
    try (var rows = hbase.getTable(TableName.valueOf(table));
        ResultScanner scanner = rows.getScanner(scan)) {
      for (String family :
          declared.columns().stream().map(Declaration.Column::family).distinct().toList()) {
        try {
          rows.exists(new Get(new byte[1]).addFamily(Bytes.toBytes(family)));
        } catch (NoSuchColumnFamilyException e) {
          throw new RunFailedException(
              "The HBase table "
                  + table
                  + " has no family "
                  + family
                  + ". Correct --hbase-columns.",
              e);
        }
      }
      for (Result row = scanner.next(); row != null; row = scanner.next()) {
        widths.add(row.getRow().length);
      }
    }
    return widths;
  }

  /** A key declared as int where the table has long would otherwise miss every row in silence. */
  private void refuseOtherWidths(Set<Integer> widths) {
    int width = declared.keyWidth();
    if (width > 0 && !widths.isEmpty() && !widths.contains(width)) {
      throw new RunFailedException(
          String.format(
              "--hbase-key declares row keys of %d bytes, but the first rows of the HBase table %s"
                  + " have keys of %s bytes. Correct its types or encodings.",
              width,
              table,
              widths.stream().map(String::valueOf).collect(Collectors.joining(", "))));
    }
  }
}
