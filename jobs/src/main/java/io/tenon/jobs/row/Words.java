package io.tenon.jobs.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and writes whole machine words in byte arrays, each as a single instruction. */
public final class Words {
  private static final VarHandle LONG_BIG = view(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG_LITTLE = view(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT_LITTLE = view(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  private static VarHandle view(Class<?> type, ByteOrder order) {
    return MethodHandles.byteArrayViewVarHandle(type, order);
  }

  public static long longBigEndian(byte[] bytes, int at) {
    return (long) LONG_BIG.get(bytes, at);
  }

  public static void putLongBigEndian(byte[] bytes, int at, long value) {
    LONG_BIG.set(bytes, at, value);
  }

  public static long longLittleEndian(byte[] bytes, int at) {
    return (long) LONG_LITTLE.get(bytes, at);
  }

  public static void putLongLittleEndian(byte[] bytes, int at, long value) {
    LONG_LITTLE.set(bytes, at, value);
  }

  public static int intLittleEndian(byte[] bytes, int at) {
    return (int) INT_LITTLE.get(bytes, at);
  }

  public static void putIntLittleEndian(byte[] bytes, int at, int value) {
    INT_LITTLE.set(bytes, at, value);
  }

  /** Whether two ranges are equal. Most keys are short, and those take no call. */
  public static boolean equal(byte[] a, int startA, byte[] b, int startB, int length) {
    return length <= Long.BYTES
        ? prefix(a, startA, length) == prefix(b, startB, length)
        : Arrays.equals(a, startA, startA + length, b, startB, startB + length);
  }

  /** Up to eight bytes of big-endian two's complement. */
  public static long signedBigEndian(byte[] bytes, int at, int length) {
    return prefix(bytes, at, length) >> (Long.SIZE - length * Byte.SIZE);
  }

  /** Up to eight bytes as a number that orders, unsigned, as they do. Missing bytes count as 0. */
  public static long prefix(byte[] bytes, int at, int length) {
    if (length >= Long.BYTES) {
      return longBigEndian(bytes, at);
    }
    if (length <= 0) {
      return 0;
    }
    if (at + Long.BYTES <= bytes.length) {
      return longBigEndian(bytes, at) & (-1L << (Long.SIZE - length * Byte.SIZE));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[at + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
    }
    return word;
  }
}
