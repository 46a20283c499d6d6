package io.tenon.bench.textbook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;

/** Both sides are shuffled with a tag that brings a key's right rows before its left ones. */
final class ReduceJoin {
  private static final Long LEFT = 0L;
  private static final Long RIGHT = 1L;

  private ReduceJoin() {}

  static Schema configure(Job job, Class<? extends LeftMapper> leftMapper) throws IOException {
    Configuration settings = job.getConfiguration();
    MultipleInputs.addInputPath(
        job, new Path(settings.get(Textbook.LEFT)), AvroKeyInputFormat.class, leftMapper);
    MultipleInputs.addInputPath(
        job, new Path(settings.get(Textbook.RIGHT)), AvroKeyInputFormat.class, RightMapper.class);
    CompositeKey.configure(job);
    AvroJob.setMapOutputValueSchema(
        job,
        Schema.createUnion(
            AvroTables.schema(settings, Textbook.LEFT),
            AvroTables.schema(settings, Textbook.RIGHT)));
    job.setReducerClass(JoinReducer.class);
    return new JoinedRow(settings).schema();
  }

  abstract static class TagMapper
      extends Mapper<
          AvroKey<GenericRecord>, NullWritable, AvroKey<GenericRecord>, AvroValue<GenericRecord>> {
    final void send(Context task, KeyColumns columns, Long side, Predicate<GenericRecord> wanted)
        throws IOException, InterruptedException {
      CompositeKey key = new CompositeKey(task.getConfiguration(), columns);
      AvroValue<GenericRecord> value = new AvroValue<>();
      while (task.nextKeyValue()) {
        GenericRecord row = task.getCurrentKey().datum();
        if (!columns.hasNull(row) && wanted.test(row)) {
          value.datum(row);
          task.write(key.of(row, side), value);
        }
      }
    }
  }

  static class LeftMapper extends TagMapper {
    Predicate<GenericRecord> filter(Context task) throws IOException {
      return row -> true;
    }

    @Override
    public void run(Context task) throws IOException, InterruptedException {
      send(task, KeyColumns.left(task.getConfiguration()), LEFT, filter(task));
    }
  }

  static final class RightMapper extends TagMapper {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
      send(task, KeyColumns.right(task.getConfiguration()), RIGHT, row -> true);
    }
  }

  static final class JoinReducer
      extends Reducer<
          AvroKey<GenericRecord>, AvroValue<GenericRecord>, AvroKey<GenericRecord>, NullWritable> {
    @Override
    public void run(
        Reducer<
                    AvroKey<GenericRecord>,
                    AvroValue<GenericRecord>,
                    AvroKey<GenericRecord>,
                    NullWritable>
                .Context
            task)
        throws IOException, InterruptedException {
      JoinedRow joined = new JoinedRow(task.getConfiguration());
      int tag = task.getConfiguration().getStrings(Textbook.LEFT_KEY).length;
      List<GenericRecord> matches = new ArrayList<>();
      while (task.nextKey()) {
        matches.clear();
        for (AvroValue<GenericRecord> value : task.getValues()) {
          GenericRecord row = value.datum();
          if (RIGHT.equals(task.getCurrentKey().datum().get(tag))) {
            matches.add(GenericData.get().deepCopy(row.getSchema(), row));
          } else {
            for (GenericRecord match : matches) {
              task.write(joined.of(row, match), NullWritable.get());
            }
          }
        }
      }
    }
  }
}
