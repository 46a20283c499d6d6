package io.tenon.jobs.join;

import io.tenon.jobs.engine.TableSample;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The keys with so many rows on one side that a single reducer would hold the job up. Those rows
 * are dealt to all reducers in turn, and the other side's rows of that key are copied to each. Hot
 * keys are found in a sample, so each is known to have a row on the side where it is hot.
 */
final class HotKeys implements Serializable {
  private static final int LEAST_SAMPLED_ROWS = 4;

  /** A key is hot when it is more than this part of a reducer's fair share. */
  private static final int PARTS_OF_A_SHARE = 4;

  private final List<byte[]> keys = new ArrayList<>();
  private final List<Side> sides = new ArrayList<>();

  private HotKeys() {}

  static HotKeys find(
      Configuration configuration, JoinSpec spec, Table left, Table right, int reducers)
      throws IOException {
    HotKeys hot = new HotKeys();
    if (reducers == 1) {
      return hot;
    }
    KeyTable sampled = new KeyTable();
    Map<Integer, Double> leftShares = shares(configuration, spec.left(), left, sampled);
    // Whether a left row has a valid version can only be told where all of them are.
    Map<Integer, Double> rightShares =
        spec.asOf() == null ? shares(configuration, spec.right(), right, sampled) : Map.of();
    for (int key = 0; key < sampled.size(); key++) {
      double onLeft = leftShares.getOrDefault(key, 0.0) * (double) left.bytes();
      double onRight = rightShares.getOrDefault(key, 0.0) * (double) right.bytes();
      double share =
          Math.max(leftShares.getOrDefault(key, 0.0), rightShares.getOrDefault(key, 0.0));
      if (share * reducers * PARTS_OF_A_SHARE > 1) {
        hot.keys.add(
            Arrays.copyOfRange(sampled.array(), sampled.start(key), sampled.start(key + 1)));
        hot.sides.add(onLeft >= onRight ? Side.LEFT : Side.RIGHT);
      }
    }
    return hot;
  }

  int size() {
    return keys.size();
  }

  /** For one task: the side on which a key is hot, or null. */
  Function<ByteSink, @Nullable Side> open() {
    KeyTable table = new KeyTable();
    keys.forEach(key -> table.add(key, 0, key.length));
    return key -> {
      int number = table.size() == 0 ? -1 : table.find(key.array(), 0, key.length());
      return number < 0 ? null : sides.get(number);
    };
  }

  /** The share of a side's rows that each repeated key has, by its number in {@code sampled}. */
  private static Map<Integer, Double> shares(
      Configuration configuration, SideSpec side, Table table, KeyTable sampled)
      throws IOException {
    SideReader reader = new SideReader(side);
    Map<Integer, Integer> counts = new HashMap<>();
    TableSample.forEach(
        configuration,
        table,
        row -> {
          if (reader.passes(row) && reader.encodeKey(row)) {
            counts.merge(sampled.add(reader.key.array(), 0, reader.key.length()), 1, Integer::sum);
          }
        });
    double total = counts.values().stream().mapToInt(Integer::intValue).sum();
    return counts.entrySet().stream()
        .filter(entry -> entry.getValue() >= LEAST_SAMPLED_ROWS)
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue() / total));
  }
}
