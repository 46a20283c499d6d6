package io.tenon.jobs.row;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Takes the place of the jobs' class of this name, whose {@code VarHandle}s Java 8 lacks. */
public final class Words {
  private Words() {}

  public static long longBigEndian(byte[] bytes, int at) {
    return ByteBuffer.wrap(bytes).getLong(at);
  }

  public static void putLongBigEndian(byte[] bytes, int at, long value) {
    ByteBuffer.wrap(bytes).putLong(at, value);
  }

  public static long longLittleEndian(byte[] bytes, int at) {
    return Long.reverseBytes(longBigEndian(bytes, at));
  }

  public static void putLongLittleEndian(byte[] bytes, int at, long value) {
    putLongBigEndian(bytes, at, Long.reverseBytes(value));
  }

  public static int intLittleEndian(byte[] bytes, int at) {
    return Integer.reverseBytes(ByteBuffer.wrap(bytes).getInt(at));
  }

  public static void putIntLittleEndian(byte[] bytes, int at, int value) {
    ByteBuffer.wrap(bytes).putInt(at, Integer.reverseBytes(value));
  }

  public static boolean equal(byte[] a, int startA, byte[] b, int startB, int length) {
    return Arrays.equals(a, startA, startA + length, b, startB, startB + length);
  }

  public static long signedBigEndian(byte[] bytes, int at, int length) {
    return prefix(bytes, at, length) >> (Long.SIZE - length * Byte.SIZE);
  }

  /** Up to eight bytes as a number that orders, unsigned, as they do. Missing bytes count as 0. */
  public static long prefix(byte[] bytes, int at, int length) {
    long word = 0;
    for (int i = 0; i < Math.min(length, Long.BYTES); i++) {
      word |= (bytes[at + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
    }
    return word;
  }
}
