package io.tenon.jobs.engine;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each mapper its file ranges. The mapper reads them itself, so there are no records. */
final class StageInputFormat extends InputFormat<NullWritable, NullWritable> {
  private static final String KEY = "tenon.stage.splits";

  static void store(Configuration configuration, List<StageSplit> splits) throws IOException {
    Wire.put(configuration, KEY, splits.toArray(StageSplit[]::new));
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    StageSplit[] splits = Wire.take(job.getConfiguration(), KEY, StageSplit[].class);
    job.getConfiguration().unset(KEY); // Tasks need only their own, which Hadoop hands them.
    return List.of(splits);
  }

  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext attempt) {
    return new RecordReader<>() {
      @Override
      public void initialize(InputSplit same, TaskAttemptContext context) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return ((StageSplit) split).progress();
      }

      @Override
      public void close() {}
    };
  }
}
