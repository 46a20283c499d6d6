package io.tenon.jobs.engine;

import io.tenon.jobs.shuffle.Bytes;
import io.tenon.jobs.shuffle.Shuffle;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** The Hadoop mapper of every stage: it runs the {@link RangeMapper} of its split's source. */
final class StageMapper extends Mapper<NullWritable, NullWritable, Bytes, Bytes> {
  @Override
  public void run(Context context) throws IOException {
    StageSplit split = (StageSplit) context.getInputSplit();
    TaskAttempt.run(
        context,
        (task, plan) -> {
          Shuffle.Sender sender = plan.shuffle() == null ? null : plan.shuffle().sender(context);
          task.sendThrough(sender);
          task.onAdvance(bytes -> advance(context, split, bytes));
          plan.mappers().get(split.source()).map(split.ranges(), task);
          if (sender != null) {
            task.count(StageResult.SENT, sender.flush());
          }
        });
  }

  /** Hadoop takes a mapper's progress from its record reader, and only when asked for a record. */
  private static void advance(Context context, StageSplit split, long bytes) throws IOException {
    try {
      if (split.advance(bytes)) {
        context.nextKeyValue();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The job was stopped");
    }
  }
}
