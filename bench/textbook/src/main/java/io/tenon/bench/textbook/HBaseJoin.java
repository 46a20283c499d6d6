package io.tenon.bench.textbook;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.mapred.AvroKey;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.CompactionState;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** One get for each row, from a table that holds each right row in one cell under its long key. */
final class HBaseJoin
    extends Mapper<AvroKey<GenericRecord>, NullWritable, AvroKey<GenericRecord>, NullWritable> {
  private static final String TABLE = "hbase.table";
  private static final byte[] CELL = Bytes.toBytes("r");

  static Schema configure(Job job) throws IOException {
    job.setMapperClass(HBaseJoin.class);
    job.setNumReduceTasks(0);
    return new JoinedRow(job.getConfiguration()).schema();
  }

  /** Fills the table, and leaves it as one file, which is when gets are fastest. */
  static void load(Configuration settings) throws IOException, InterruptedException {
    TableName name = TableName.valueOf(settings.get(TABLE));
    try (Connection hbase = connect(settings);
        Admin admin = hbase.getAdmin()) {
      if (!admin.tableExists(name)) {
        admin.createTable(
            TableDescriptorBuilder.newBuilder(name)
                .setColumnFamily(ColumnFamilyDescriptorBuilder.of(CELL))
                .setSplitEnabled(false)
                .setDurability(Durability.SKIP_WAL)
                .build());
      }
      try (BufferedMutator table = hbase.getBufferedMutator(name)) {
        putRows(settings, table);
      }
      admin.flush(name);
      long before = System.currentTimeMillis();
      while (admin.getLastMajorCompactionTimestamp(name) < before) {
        // While another compaction runs, the request is passed over.
        if (admin.getCompactionState(name) == CompactionState.NONE) {
          admin.majorCompact(name);
        }
        Thread.sleep(1000);
      }
    }
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    Configuration settings = task.getConfiguration();
    int key = KeyColumns.left(settings).fields().get(0).pos();
    JoinedRow joined = new JoinedRow(settings);
    GenericRecord match = new GenericData.Record(AvroTables.schema(settings, Textbook.RIGHT));
    GenericDatumReader<GenericRecord> reader = new GenericDatumReader<>(match.getSchema());
    BinaryDecoder decoder = null;
    try (Connection hbase = connect(settings);
        Table table = hbase.getTable(TableName.valueOf(settings.get(TABLE)))) {
      while (task.nextKeyValue()) {
        GenericRecord row = task.getCurrentKey().datum();
        byte[] cell = table.get(new Get(Bytes.toBytes((long) row.get(key)))).value();
        if (cell != null) {
          decoder = DecoderFactory.get().binaryDecoder(cell, decoder);
          task.write(joined.of(row, reader.read(match, decoder)), NullWritable.get());
        }
      }
    }
  }

  private static void putRows(Configuration settings, BufferedMutator table) throws IOException {
    KeyColumns columns = KeyColumns.right(settings);
    int key = columns.fields().get(0).pos();
    GenericDatumWriter<GenericRecord> writer = new GenericDatumWriter<>(columns.table());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    AvroTables.read(
        settings,
        Textbook.RIGHT,
        row -> {
          bytes.reset();
          writer.write(row, encoder);
          table.mutate(
              new Put(Bytes.toBytes((long) row.get(key)))
                  .addColumn(CELL, CELL, bytes.toByteArray()));
        });
  }

  private static Connection connect(Configuration settings) throws IOException {
    return ConnectionFactory.createConnection(HBaseConfiguration.create(settings));
  }
}
