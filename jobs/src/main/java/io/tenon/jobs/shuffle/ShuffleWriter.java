package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;
import java.io.IOException;

/** The map side of the shuffle. Keys are compared as unsigned bytes. */
public interface ShuffleWriter {
  /**
   * Sends one record. Both arrays may be reused afterwards.
   *
   * @param groupLength how many of the key's first bytes name its group; the rest order the group
   */
  void write(ByteSink key, int groupLength, byte[] value, int start, int length) throws IOException;

  /**
   * As {@link #write}, to a reducer of the caller's choice, which sees only its own share of the
   * group.
   */
  void writeTo(int reducer, ByteSink key, int groupLength, byte[] value, int start, int length)
      throws IOException;
}
