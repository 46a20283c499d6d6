package io.tenon.jobs.shuffle;

import io.tenon.jobs.key.KeyHash;
import io.tenon.jobs.row.ByteSink;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides groups among buckets, by hash or by range, and runs of buckets among reducers. */
final class Buckets implements Serializable {
  private final int count;
  private final int reducers;
  private final byte @Nullable [][] boundaries;

  private Buckets(int count, int reducers, byte @Nullable [][] boundaries) {
    this.count = count;
    this.reducers = reducers;
    this.boundaries = boundaries;
  }

  /** About {@code wanted} buckets, and at least one for each reducer. */
  static Buckets of(ShuffleOrder order, int reducers, int wanted) {
    int count = reducers * Math.max(1, wanted / reducers);
    List<byte[]> offered = order.boundaries();
    if (offered == null) {
      return new Buckets(count, reducers, null);
    }
    byte[][] chosen = new byte[offered.isEmpty() ? 0 : count - 1][];
    Arrays.setAll(chosen, i -> offered.get((int) ((i + 1L) * offered.size() / count)));
    return new Buckets(count, reducers, chosen);
  }

  int count() {
    return count;
  }

  int reducerOf(int bucket) {
    return bucket / (count / reducers);
  }

  int bucketOf(ByteSink key, int groupLength) {
    return bucketOf(key.array(), 0, key.length(), groupLength);
  }

  int bucketOf(byte[] key, int start, int length, int groupLength) {
    if (boundaries == null) {
      return KeyHash.slot(KeyHash.of(key, start, groupLength), count);
    }
    int low = 0;
    int high = boundaries.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      byte[] boundary = boundaries[middle];
      if (Arrays.compareUnsigned(key, start, start + length, boundary, 0, boundary.length) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The bucket that this group has in one reducer, whether or not that is its own. */
  int bucketIn(int reducer, ByteSink key, int groupLength) {
    int perReducer = count / reducers;
    return reducer * perReducer + bucketOf(key, groupLength) % perReducer;
  }
}
