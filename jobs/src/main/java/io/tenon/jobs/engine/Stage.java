package io.tenon.jobs.engine;

import io.tenon.jobs.format.Scan;
import io.tenon.jobs.shuffle.ShuffleOrder;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The description of one MapReduce job. Without {@link #reduce} it has mappers only. */
public final class Stage {
  /** The share comes from a sample, so some room is always kept. */
  private static final double LEAST_SHUFFLED_SHARE = 0.125;

  /** Files and the mapper for them. */
  record Source(List<TableFile> files, Set<URI> unsplittable, RangeMapper mapper) {}

  /** The shuffle and what follows it. */
  record Reduction(ShuffleOrder order, int reducers, GroupReducer reducer)
      implements Serializable {}

  final String name;
  final List<Source> sources = new ArrayList<>();
  final List<Broadcast> broadcasts = new ArrayList<>();
  @Nullable Reduction reduction;
  double shuffledShare = 1;
  boolean waitsOnServer;
  boolean mayShrink;
  boolean oneMapper;

  /** A stage whose {@code name} is shown with its progress. */
  public Stage(String name) {
    this.name = name;
  }

  /** Maps every row of a table. Row counts are verified against its manifest. */
  public Stage read(Table table, RowMapper mapper) {
    return scan(table, new TableMapper.ByRow(table.schema(), mapper));
  }

  /** The same, a batch at a time. */
  public Stage scan(Table table, BatchMapper mapper) {
    return scan(table, Scan.of(table.schema()), mapper);
  }

  /** The same for the part of it that {@code scan} asks for. */
  public Stage scan(Table table, Scan scan, BatchMapper mapper) {
    sources.add(new Source(table.files(), Set.of(), new TableMapper(sources.size(), scan, mapper)));
    return this;
  }

  /** Maps raw files: small ones several to a task, large ones in ranges where they can be split. */
  public Stage read(List<TableFile> files, Predicate<TableFile> splittable, RangeMapper mapper) {
    Set<URI> whole =
        files.stream().filter(splittable.negate()).map(TableFile::uri).collect(Collectors.toSet());
    sources.add(new Source(files, whole, mapper));
    return this;
  }

  /** Sends a file to every task. Its memory comes out of the task's budget. */
  public Stage broadcast(Broadcast file) {
    broadcasts.add(file);
    return this;
  }

  /** Shuffles what the mappers send. {@link Engine#reducersFor} suggests a number of reducers. */
  public Stage reduce(ShuffleOrder order, int reducers, GroupReducer reducer) {
    reduction = new Reduction(order, reducers, reducer);
    return this;
  }

  /** Has one mapper read all of each source, in order. */
  public Stage inOneMapper() {
    oneMapper = true;
    return this;
  }

  /** Says that mappers spend their time waiting for a server, so that more of them should run. */
  public Stage waitingOnServer() {
    waitsOnServer = true;
    return this;
  }

  /** Its mappers combine or drop rows, and so most often send far less than they may. */
  public Stage shrinking() {
    mayShrink = true;
    return this;
  }

  /** Says that mappers will send only about this much. It sizes splits, buckets and buffers. */
  public Stage shuffling(long bytes) {
    shuffledShare = Math.max(LEAST_SHUFFLED_SHARE, bytes / (double) Math.max(1, inputBytes()));
    return this;
  }

  /**
   * What a task with this {@code budget} has left for its groups and sorted runs. Some is always
   * left, since the budget is only a third of the heap.
   */
  long memoryLeft(long budget, boolean reducer) {
    long taken =
        broadcasts.stream()
            .filter(file -> !reducer || file.inReducers())
            .mapToLong(Broadcast::memory)
            .sum();
    return Math.max(budget / 4, budget - taken);
  }

  long inputBytes() {
    return sources.stream()
        .flatMap(source -> source.files().stream())
        .mapToLong(TableFile::bytes)
        .sum();
  }
}
