package io.tenon.jobs.sort;

import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.shuffle.ShuffleWriter;

/** Sends each row to the shuffle under its composite key. */
record SortMapper(SortSpec spec) implements RowMapper {
  @Override
  public RowConsumer open(Task task) {
    SortKeys keys = new SortKeys(spec);
    int carried = spec.carriedColumns();
    TopFilter top = new TopFilter(spec.top(), task.memory() / 2);
    ShuffleWriter shuffle = task.shuffle();
    return row -> {
      if (keys.take(row) && top.mayBeInTop(keys.key, keys.groupLength)) {
        shuffle.write(
            keys.key, keys.groupLength, row.array(), row.start(), row.start(carried) - row.start());
      }
    };
  }
}
