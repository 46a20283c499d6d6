package io.tenon.bench.textbook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Each mapper reads the right table from the DistributedCache into a hash map. */
final class MapJoin
    extends Mapper<AvroKey<GenericRecord>, NullWritable, AvroKey<GenericRecord>, NullWritable> {
  static Schema configure(Job job) throws IOException {
    AvroTables.addToCache(job, Textbook.RIGHT);
    job.setMapperClass(MapJoin.class);
    job.setNumReduceTasks(0);
    return new JoinedRow(job.getConfiguration()).schema();
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    KeyColumns rightKey = KeyColumns.right(task.getConfiguration());
    Map<Object, List<GenericRecord>> right = new HashMap<>();
    AvroTables.readCache(
        task, row -> right.computeIfAbsent(rightKey.of(row), key -> new ArrayList<>(1)).add(row));
    right.remove(null);

    KeyColumns leftKey = KeyColumns.left(task.getConfiguration());
    JoinedRow joined = new JoinedRow(task.getConfiguration());
    while (task.nextKeyValue()) {
      GenericRecord row = task.getCurrentKey().datum();
      for (GenericRecord match : right.getOrDefault(leftKey.of(row), List.of())) {
        task.write(joined.of(row, match), NullWritable.get());
      }
    }
  }
}
