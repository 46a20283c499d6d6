package io.tenon.jobs.hbase;

import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * How a load lies in its HBase table. All the rows of one key, as Avro bytes one after another, are
 * cut into pieces. The first piece is stored under the key, and each later one under the key and
 * its number. A piece starts with the number of rows if it is the last, and with 0 otherwise.
 */
final class Layout {
  /** Covers this layout and the bytes of {@link KeyEncoder}. */
  static final int FORMAT_VERSION = 1;

  /** Keeps every cell far below HBase's limit, and bounds the answer to a batch of gets. */
  static final int PIECE_BYTES = 32 * 1024;

  static final byte[] FAMILY = {'r'};
  static final byte[] QUALIFIER = {};

  /** The row that is written last, by which a table that was emptied is told. No key starts so. */
  static final byte[] SEAL = {0};

  private static final int LONGEST_PLAIN_KEY = 224;

  private Layout() {}

  /**
   * Replaces {@code out} with a row's HBase key, and tells whether it is free of nulls. HBase
   * limits keys to 32 KB, so a long one is its start and its SHA-256. None is a prefix of another.
   */
  static boolean rowKey(KeyEncoder encoder, Row row, ByteSink out) {
    out.clear();
    boolean complete = encoder.encode(row, out);
    if (out.length() > LONGEST_PLAIN_KEY) {
      byte[] digest = digest(out);
      out.truncate(LONGEST_PLAIN_KEY);
      out.write(digest);
    }
    return complete;
  }

  static byte[] pieceKey(byte[] key, int piece) {
    return piece == 0
        ? key
        : ByteBuffer.allocate(key.length + Integer.BYTES).put(key).putInt(piece).array();
  }

  private static byte[] digest(ByteSink key) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(key.array(), 0, key.length());
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
