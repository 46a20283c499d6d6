package io.tenon.bench.textbook;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.mapreduce.Job;

/**
 * A reduce join whose mappers drop the rows that cannot match. They take the keys straight from the
 * cached right table, which saves the usual first job that extracts them.
 */
final class SemiJoinMapper extends ReduceJoin.LeftMapper {
  static Schema configure(Job job) throws IOException {
    AvroTables.addToCache(job, Textbook.RIGHT);
    return ReduceJoin.configure(job, SemiJoinMapper.class);
  }

  @Override
  Predicate<GenericRecord> filter(Context task) throws IOException {
    KeyColumns rightKey = KeyColumns.right(task.getConfiguration());
    Set<Object> keys = new HashSet<>();
    AvroTables.readCache(task, row -> keys.add(rightKey.of(row)));
    KeyColumns leftKey = KeyColumns.left(task.getConfiguration());
    return row -> keys.contains(leftKey.of(row));
  }
}
