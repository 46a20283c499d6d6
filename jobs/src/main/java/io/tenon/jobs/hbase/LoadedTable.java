package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Task;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.RowConsumer;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/**
 * The version of an HBase table that a load's manifest commits.
 *
 * @param location the load's folder
 * @param order for each column of the row key, its place in the join's {@code --on}
 */
record LoadedTable(String location, Schema schema, Version version, List<Integer> order)
    implements LookupTable {
  @Override
  public String describe() {
    return "the HBase table " + version.table();
  }

  @Override
  public void prepare(Configuration configuration, HBaseSite site) throws IOException {
    try (Client client = Client.ofDriver(configuration, site)) {
      client.secureTasks();
      Optional<String> fault = version.fault(client);
      if (fault.isPresent()) {
        throw new RunFailedException(
            String.format(
                "Cannot look keys up in %s: %s. Run its hbase-load again with --force, or join"
                    + " with --strategy reduce.",
                location, fault.get()));
      }
    }
  }

  @Override
  public RowConsumer open(Task task, Schema left, List<KeyColumn> leftKey, Results results)
      throws IOException {
    long limit = Lookups.mostBytesPerKey(task.memory());
    if (version.largestKeyBytes() > limit) {
      throw new RunFailedException(
          String.format(
              Locale.ROOT,
              "One key of %s has %,d bytes of rows, and a lookup can hold %,d. Use --strategy"
                  + " reduce, or give tasks more memory.",
              location,
              version.largestKeyBytes(),
              limit));
    }
    KeyEncoder encoder = new KeyEncoder(left, order.stream().map(leftKey::get).toList());
    return new Lookups(task, version.name(), left, new LoadFinder(encoder, version), results);
  }
}
