package io.tenon.jobs.engine;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.shuffle.Bytes;
import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** The Hadoop reducer of every stage: it runs the stage's {@link GroupReducer}. */
final class StageReducer extends Reducer<Bytes, Bytes, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException {
    TaskAttempt.run(
        context,
        (task, plan) -> {
          SortedRecords records = requireNonNull(plan.shuffle()).receiver(context, task);
          requireNonNull(plan.reducer()).reduce(records, task);
          while (records.next()) {
            task.progress(); // What a reducer leaves unread must still be counted as received.
          }
          task.count(StageResult.RECEIVED, records.count());
        });
  }
}
