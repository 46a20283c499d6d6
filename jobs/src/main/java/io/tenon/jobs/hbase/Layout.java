package io.tenon.jobs.hbase;

import io.tenon.jobs.key.KeyEncoder;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Row;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.CRC32;

/**
 * How a load lies in its HBase table. A get costs a region server far more than the bytes that it
 * returns, so keys are hashed into pages of a few kilobytes, a page to an HBase row, and one get
 * serves all keys of a batch that share a page.
 *
 * <p>All the rows of one key, as Avro bytes one after another, are cut into pieces. The first lies
 * in the key's page, and each later one in an HBase row of its own. A piece starts with the number
 * of rows if it is the last, and with 0 otherwise.
 */
record Layout(int pages) implements Serializable {
  /** Covers this layout and the bytes of {@link KeyEncoder}. */
  static final int FORMAT_VERSION = 1;

  /** Keeps every cell far below HBase's limit, and bounds the answer to a batch of keys. */
  static final int PIECE_BYTES = 32 * 1024;

  static final byte[] FAMILY = {'r'};
  static final byte[] QUALIFIER = {};

  /** The row that is written last, by which a table that was emptied is told. */
  static final byte[] SEAL = {0};

  /** An address starts with its page's number and a 0, and goes on with the key. */
  static final int KEY_START = Integer.BYTES + 1;

  private static final int PAGE_BYTES = 4 * 1024;
  private static final int LONGEST_PLAIN_KEY = 224;
  private static final int MOST_BOUNDARIES = 16 * 1024;

  /** The layout for keys and rows that have this many bytes in all. */
  static Layout holding(long bytes) {
    return new Layout((int) Math.min(Integer.MAX_VALUE, 1 + bytes / PAGE_BYTES));
  }

  /**
   * Replaces {@code out} with the address of a row's key, and tells whether that is free of nulls.
   * HBase limits row keys to 32 KB, so a long key is its start and its SHA-256. No address is a
   * prefix of another.
   */
  boolean address(KeyEncoder encoder, Row row, ByteSink out) {
    out.clear();
    out.extend(KEY_START);
    boolean complete = encoder.encode(row, out);
    if (out.length() > KEY_START + LONGEST_PLAIN_KEY) {
      byte[] digest = digest(out);
      out.truncate(KEY_START + LONGEST_PLAIN_KEY);
      out.write(digest);
    }
    CRC32 hash = new CRC32();
    hash.update(out.array(), KEY_START, out.length() - KEY_START);
    ByteBuffer.wrap(out.array()).putInt((int) ((hash.getValue() * pages) >>> 32)).put((byte) 0);
    return complete;
  }

  /** Evenly spaced starts of pages, in order. */
  List<byte[]> boundaries() {
    int count = Math.min(pages, MOST_BOUNDARIES);
    return LongStream.range(0, count).mapToObj(i -> startOf((int) (i * pages / count))).toList();
  }

  static int pageOf(byte[] address, int start) {
    return ByteBuffer.wrap(address).getInt(start);
  }

  /** Sorts before all HBase rows of a page, and after those of the page before. */
  static byte[] startOf(int page) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(page).array();
  }

  /** Sorts after the later pieces of the page's keys, as a page is complete only after them. */
  static byte[] pageRow(int page) {
    return ByteBuffer.allocate(KEY_START).putInt(page).put((byte) 1).array();
  }

  static byte[] pieceRow(byte[] address, int piece) {
    return ByteBuffer.allocate(address.length + Integer.BYTES).put(address).putInt(piece).array();
  }

  private static byte[] digest(ByteSink address) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(address.array(), KEY_START, address.length() - KEY_START);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
