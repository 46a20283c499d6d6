package io.tenon.jobs.shuffle;

import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a stage needs of its shuffle beyond whole groups in key order.
 *
 * @param tieBreak if given, values are rows of this schema, and their columns order equal keys
 * @param boundaries if given, groups are ordered too, across reducers. These keys, in ascending
 *     order, cut the data into ranges of like size. With several reducers, none may cut a group.
 */
public record ShuffleOrder(@Nullable Schema tieBreak, @Nullable List<byte[]> boundaries)
    implements Serializable {

  /** Groups in any order, and records with equal keys in any order. */
  public static final ShuffleOrder GROUPED = new ShuffleOrder(null, null);
}
