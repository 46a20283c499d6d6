package io.tenon.jobs.sort;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.Stage;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.engine.TableSample;
import io.tenon.jobs.job.Outcome;
import io.tenon.jobs.job.Plan;
import io.tenon.jobs.shuffle.ShuffleOrder;
import io.tenon.jobs.table.RowCounts;
import io.tenon.jobs.table.Strategy;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** A sort as one stage. */
record SortPlan(Table table, SortSpec spec, boolean totalOrder) implements Plan {
  // A boundary that is cut short is still a prefix of a group, and so never divides one.
  private static final int LONGEST_BOUNDARY = 128;
  private static final int MOST_BOUNDARIES = 4096;

  @Override
  public Schema schema() {
    return spec.result();
  }

  @Override
  public List<String> explain() {
    List<String> lines =
        new ArrayList<>(
            List.of("Secondary sort of " + table.location() + ": " + strategy().reason()));
    lines.add(
        "Columns shuffled: " + spec.carriedColumns() + " of " + spec.input().getFields().size());
    if (spec.where() != null) {
      lines.add("Filtered before the shuffle: " + spec.where());
    }
    return lines;
  }

  @Override
  public Outcome run(Engine engine) throws IOException {
    boolean oneGroup = spec.group().isEmpty();
    // Ranges let even the one reducer of an ungrouped sort work through small buckets.
    List<byte[]> boundaries = oneGroup || totalOrder ? sampleKeys(engine.configuration()) : null;
    Channel output = Channel.result(spec.result());
    StageResult result =
        engine.run(
            new Stage("sort")
                .read(table, new SortMapper(spec))
                .reduce(
                    new ShuffleOrder(spec.carried(spec.input()), boundaries),
                    oneGroup ? 1 : engine.reducersFor(table.bytes()),
                    new SortReducer(spec, output)));
    long read = result.rowsRead(0);
    long written = result.rows(output);
    return new Outcome(
        result.files(output), new RowCounts(read, written, read - written, 0, 0), strategy());
  }

  private Strategy strategy() {
    String reason =
        spec.group().isEmpty()
            ? "the whole table is one group, so it goes to one reducer"
            : totalOrder
                ? "groups go to reducers by sampled ranges"
                : "groups go to reducers by hash";
    return new Strategy("secondary-sort", reason);
  }

  private List<byte[]> sampleKeys(Configuration configuration) throws IOException {
    SortKeys keys = new SortKeys(spec);
    List<byte[]> sample = new ArrayList<>();
    TableSample.forEach(
        configuration,
        table,
        row -> {
          if (keys.take(row)) {
            int length = spec.group().isEmpty() ? keys.key.length() : keys.groupLength;
            sample.add(Arrays.copyOf(keys.key.array(), Math.min(length, LONGEST_BOUNDARY)));
          }
        });
    sample.sort(Arrays::compareUnsigned);
    int kept = Math.min(sample.size(), MOST_BOUNDARIES);
    return IntStream.range(0, kept)
        .mapToObj(i -> sample.get((int) ((long) i * sample.size() / kept)))
        .toList();
  }
}
