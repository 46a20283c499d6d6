package io.tenon.bench.textbook;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** The shuffle sorts by a composite key, and groups and partitions by its first part. */
final class SecondarySort {
  private SecondarySort() {}

  static Schema configure(Job job) throws IOException {
    Schema rows = AvroTables.schema(job.getConfiguration(), Textbook.LEFT);
    CompositeKey.configure(job);
    AvroJob.setMapOutputValueSchema(job, rows);
    job.setMapperClass(KeyMapper.class);
    job.setReducerClass(RowReducer.class);
    return rows;
  }

  static final class KeyMapper
      extends Mapper<
          AvroKey<GenericRecord>, NullWritable, AvroKey<GenericRecord>, AvroValue<GenericRecord>> {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
      Configuration settings = task.getConfiguration();
      KeyColumns columns = KeyColumns.left(settings);
      CompositeKey key = new CompositeKey(settings, columns);
      int time = columns.table().getField(settings.get(Textbook.LATEST_FIRST)).pos();
      AvroValue<GenericRecord> value = new AvroValue<>();
      while (task.nextKeyValue()) {
        GenericRecord row = task.getCurrentKey().datum();
        value.datum(row);
        task.write(key.of(row, row.get(time)), value);
      }
    }
  }

  static final class RowReducer
      extends Reducer<
          AvroKey<GenericRecord>, AvroValue<GenericRecord>, AvroKey<GenericRecord>, NullWritable> {
    private final AvroKey<GenericRecord> row = new AvroKey<>();

    @Override
    protected void reduce(
        AvroKey<GenericRecord> key,
        Iterable<AvroValue<GenericRecord>> values,
        Reducer<
                    AvroKey<GenericRecord>,
                    AvroValue<GenericRecord>,
                    AvroKey<GenericRecord>,
                    NullWritable>
                .Context
            task)
        throws IOException, InterruptedException {
      for (AvroValue<GenericRecord> value : values) {
        row.datum(value.datum());
        task.write(row, NullWritable.get());
      }
    }
  }
}
