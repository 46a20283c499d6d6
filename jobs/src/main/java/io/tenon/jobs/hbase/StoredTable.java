package io.tenon.jobs.hbase;

import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/**
 * A table that a load made, as its attributes describe it.
 *
 * @param abandoned when a later load first found its folder gone
 */
record StoredTable(
    TableDescriptor descriptor, Owner owner, Instant created, Optional<Instant> abandoned) {
  private static final String CREATED = "tenon.created";
  private static final String ABANDONED = "tenon.abandoned";

  /** Empty for a table that no load made. */
  static Optional<StoredTable> of(TableDescriptor table) {
    return time(table, CREATED)
        .flatMap(
            made ->
                Owner.of(table)
                    .map(owner -> new StoredTable(table, owner, made, time(table, ABANDONED))));
  }

  static TableDescriptorBuilder startedNow(TableName name, Owner owner) {
    return owner.mark(TableDescriptorBuilder.newBuilder(name)).setValue(CREATED, now());
  }

  TableName name() {
    return descriptor.getTableName();
  }

  TableDescriptor abandonedNow() {
    return TableDescriptorBuilder.newBuilder(descriptor).setValue(ABANDONED, now()).build();
  }

  TableDescriptor reclaimed() {
    return TableDescriptorBuilder.newBuilder(descriptor).removeValue(ABANDONED).build();
  }

  private static String now() {
    return Long.toString(System.currentTimeMillis());
  }

  private static Optional<Instant> time(TableDescriptor table, String attribute) {
    return Optional.ofNullable(table.getValue(attribute))
        .filter(millis -> millis.matches("\\d{1,15}"))
        .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)));
  }
}
