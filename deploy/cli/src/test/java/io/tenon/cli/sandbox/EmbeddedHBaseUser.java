package io.tenon.cli.sandbox;

import io.tenon.jobs.job.HBaseSite;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/** Adds one to a counter, prints it and the cluster id, and stays until its input is closed. */
final class EmbeddedHBaseUser {
  static final String TABLE = "visits";
  private static final byte[] NAME = {'n'};

  private EmbeddedHBaseUser() {}

  public static void main(String[] arguments) throws IOException {
    HBaseSite site = LocalHBase.shared();
    Configuration configuration = HBaseConfiguration.create();
    site.prepare(configuration);
    TableName name = TableName.valueOf(TABLE);
    try (Connection connection = ConnectionFactory.createConnection(configuration);
        Admin admin = connection.getAdmin();
        Table table = connection.getTable(name)) {
      if (!admin.tableExists(name)) {
        admin.createTable(
            TableDescriptorBuilder.newBuilder(name)
                .setColumnFamily(ColumnFamilyDescriptorBuilder.of(NAME))
                .build());
      }
      System.out.println(table.incrementColumnValue(NAME, NAME, NAME, 1));
      System.out.println(admin.getClusterMetrics().getClusterId());
    }
    System.in.readAllBytes();
    System.exit(0);
  }
}
