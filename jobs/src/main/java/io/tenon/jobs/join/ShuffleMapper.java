package io.tenon.jobs.join;

import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.shuffle.ShuffleWriter;
import java.io.IOException;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends one side's rows to the reducers. A row that can have no match, for a null key or one that
 * is not in the cache, is settled here and never shuffled.
 *
 * @param screen what kind of key set the DistributedCache holds for this side's rows
 */
record ShuffleMapper(JoinSpec spec, Side side, Screen screen, HotKeys hotKeys, int reducers)
    implements RowMapper {

  /** The other side's keys, if this side is screened by them. */
  enum Screen {
    NONE,
    EXACT,
    BLOOM
  }

  @Override
  public RowConsumer open(Task task) throws IOException {
    KeySet otherKeys =
        switch (screen) {
          case NONE -> key -> true;
          case EXACT -> CacheFile.load(task, CachedRows.class, CachedRows::new);
          case BLOOM -> CacheFile.load(task, BloomFilter.class, BloomFilter::new);
        };
    return new Sender(task, otherKeys, this);
  }

  private static final class Sender implements RowConsumer {
    private final Side side;
    private final int reducers;
    private final boolean onlyKeysMatter;
    private final KeySet otherKeys;
    private final Function<ByteSink, @Nullable Side> hotSide;
    private final SideReader reader;
    private final JoinOutput output;
    private final ShuffleWriter shuffle;
    private final KeyTable copiedKeys = new KeyTable();
    private final ByteSink value = new ByteSink();
    private final Random dealer;

    Sender(Task task, KeySet otherKeys, ShuffleMapper plan) {
      this.otherKeys = otherKeys;
      side = plan.side;
      reducers = plan.reducers;
      onlyKeysMatter = plan.spec.needsOnlyRightKeys();
      hotSide = plan.hotKeys.open();
      reader = new SideReader(plan.spec.side(side));
      output = new JoinOutput(plan.spec, task);
      shuffle = task.shuffle();
      // Seeded, because a mapper that runs again must send each row where it did before.
      dealer = new Random(task.number());
    }

    @Override
    public void accept(Row row) throws IOException {
      if (!reader.passes(row)) {
        return;
      }
      if (!reader.encodeKey(row) || !otherKeys.mayHave(reader.key)) {
        output.unmatched(side, row);
        return;
      }
      value.clear();
      reader.narrow(row, value);
      Side hot = hotSide.apply(reader.key);
      if (hot == null) {
        shuffle.write(
            reader.key,
            tag(side == Side.LEFT ? Tag.LEFT : Tag.RIGHT),
            value.array(),
            0,
            value.length());
      } else {
        sendHot(row, hot);
      }
    }

    @Override
    public void finish() {
      output.finish(reader.filtered());
    }

    private void sendHot(Row row, Side hot) throws IOException {
      ByteSink key = reader.key;
      if (side == Side.LEFT && hot == Side.RIGHT) {
        output.matched(row);
      }
      // Where only keys matter, one right row of a key is enough, and a sampled one settles it.
      if (onlyKeysMatter
          && (hot == Side.RIGHT
              || (side == Side.RIGHT
                  && copiedKeys.size() != copiedKeys.add(key.array(), 0, key.length())))) {
        return;
      }
      if (hot == side) {
        shuffle.writeTo(
            dealer.nextInt(reducers),
            key,
            tag(side == Side.LEFT ? Tag.LEFT : Tag.RIGHT),
            value.array(),
            0,
            value.length());
        return;
      }
      int groupLength = tag(side == Side.LEFT ? Tag.LEFT_COPY : Tag.RIGHT_COPY);
      for (int reducer = 0; reducer < reducers; reducer++) {
        shuffle.writeTo(reducer, key, groupLength, value.array(), 0, value.length());
      }
    }

    /** Ends the key with a tag, and gives its length without. */
    private int tag(int tag) {
      reader.key.writeByte(tag);
      return reader.key.length() - 1;
    }
  }
}
