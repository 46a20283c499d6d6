package io.tenon.jobs.join;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Stage;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.table.Strategy;
import io.tenon.jobs.table.Table;
import java.io.IOException;

/** Sends one side through the DistributedCache into each mapper's memory. Nothing is shuffled. */
record MapJoin(JoinSpec spec, Side cachedSide, RowGatherer cached, Table streamed, String reason)
    implements JoinMethod {
  @Override
  public Strategy strategy() {
    return new Strategy(JoinStrategy.MAP.toString(), reason);
  }

  @Override
  public Totals run(Engine engine) throws IOException {
    StageResult result =
        engine.run(
            new Stage("map join")
                .cache(cached.file().ship(engine))
                .read(streamed, new Prober(spec, cachedSide.other())));
    boolean leftStreamed = cachedSide == Side.RIGHT;
    return new Totals(
        result,
        result.rowsRead(0) + cached.rowsRead(),
        leftStreamed ? result.rowsRead(0) : cached.rowsRead(),
        result.count(JoinOutput.FILTERED) + cached.rowsFiltered(),
        leftStreamed ? result.count(JoinOutput.MATCHED) : -1);
  }

  /** Looks each row of the streamed side up in the cached one. */
  private record Prober(JoinSpec spec, Side side) implements RowMapper {
    @Override
    public RowConsumer open(Task task) throws IOException {
      CachedRows cache = CacheFile.load(task, CachedRows.class, CachedRows::new);
      CachedRows.Lookup others = cache.new Lookup(spec.side(side.other()).carried());
      JoinOutput output = new JoinOutput(spec, task);
      return new BatchedProbes(
          spec,
          side,
          cache,
          output,
          (row, key, hash) -> output.meet(side, row, others.of(key, hash)));
    }
  }
}
