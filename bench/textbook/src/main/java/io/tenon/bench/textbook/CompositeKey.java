package io.tenon.bench.textbook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.hadoop.io.AvroKeyComparator;
import org.apache.avro.io.BinaryData;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/** A shuffle key: the columns that make a group, then a number that orders it, largest first. */
final class CompositeKey {
  private static final String GROUP_SCHEMA = "group.schema";

  private final KeyColumns columns;
  private final AvroKey<GenericRecord> key;
  private final int last;

  CompositeKey(Configuration settings, KeyColumns columns) {
    this.columns = columns;
    key = new AvroKey<>(new GenericData.Record(AvroJob.getMapOutputKeySchema(settings)));
    last = columns.fields().size();
  }

  static void configure(Job job) throws IOException {
    KeyColumns columns = KeyColumns.left(job.getConfiguration());
    List<Schema.Field> fields = groupFields(columns);
    fields.add(
        new Schema.Field(
            "place", Schema.create(Schema.Type.LONG), null, null, Schema.Field.Order.DESCENDING));
    AvroJob.setMapOutputKeySchema(job, Schema.createRecord("key", null, "bench", false, fields));
    Schema group = Schema.createRecord("group", null, "bench", false, groupFields(columns));
    job.getConfiguration().set(GROUP_SCHEMA, group.toString());
    job.setPartitionerClass(ByGroup.class);
    job.setGroupingComparatorClass(SameGroup.class);
  }

  AvroKey<GenericRecord> of(GenericRecord row, Object place) {
    columns.copy(row, key.datum());
    key.datum().put(last, place);
    return key;
  }

  private static List<Schema.Field> groupFields(KeyColumns columns) {
    return new ArrayList<>(
        columns.fields().stream().map(field -> new Schema.Field(field, field.schema())).toList());
  }

  static final class ByGroup extends Partitioner<AvroKey<GenericRecord>, Object> {
    @Override
    public int getPartition(AvroKey<GenericRecord> key, Object value, int partitions) {
      int hash = 0;
      for (int part = key.datum().getSchema().getFields().size() - 2; part >= 0; part--) {
        Object column = key.datum().get(part);
        hash = 31 * hash + (column == null ? 0 : column.hashCode());
      }
      return Math.floorMod(hash, partitions);
    }
  }

  /** Compares the keys' bytes up to the end of the group's columns. */
  static final class SameGroup extends AvroKeyComparator<GenericRecord> {
    private @Nullable Schema group;

    @Override
    public void setConf(@Nullable Configuration settings) {
      super.setConf(settings);
      group = settings == null ? null : new Schema.Parser().parse(settings.get(GROUP_SCHEMA));
    }

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return BinaryData.compare(a, aStart, aLength, b, bStart, bLength, group);
    }
  }
}
