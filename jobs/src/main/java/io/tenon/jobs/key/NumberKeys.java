package io.tenon.jobs.key;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.vector.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * One exact, order-preserving encoding for whole numbers, floating-point numbers and decimals.
 *
 * <p>A number is its sign with the byte length of its whole part, that whole part, and its fraction
 * in base 100, which is exact for floats too. The whole part and each digit are doubled, and their
 * lowest bit says that another digit follows, so small whole numbers take few bytes. A negative
 * number is its magnitude, inverted.
 */
final class NumberKeys {
  /** No key of this length stands for it, since its magnitude does not fit a long. */
  static final long NOT_WHOLE = Long.MIN_VALUE;

  /** The first byte of a positive number is this plus the length of its whole part. */
  private static final int POSITIVE = 0x80;

  private static final int LONG_LENGTH_FOLLOWS = 0xF0;
  private static final int INFINITY = 0xFC;
  private static final int NAN = 0xFD;

  /** A binary fraction of this many bits can be multiplied by 100 in a long. */
  private static final int FRACTION_BITS = 56;

  private NumberKeys() {}

  static void write(long value, ByteSink out) {
    if (value == Long.MIN_VALUE) {
      write(BigDecimal.valueOf(value), out);
      return;
    }
    int start = out.length();
    writeWhole(Math.abs(value) << 1, out);
    if (value < 0) {
      KeyEncoder.invert(out, start);
    }
  }

  static void write(double value, ByteSink out) {
    int start = out.length();
    if (Double.isNaN(value)) {
      out.writeByte(NAN);
    } else if (Double.isInfinite(value)) {
      out.writeByte(INFINITY);
    } else if (!writeWithLongs(Math.abs(value), out)) {
      writeMagnitude(new BigDecimal(Math.abs(value)), out);
    }
    if (value < 0) {
      KeyEncoder.invert(out, start);
    }
  }

  /** The decimal with these {@code digits}, of which {@code scale} stand after the point. */
  static void write(long digits, int scale, ByteSink out) {
    if (digits == Long.MIN_VALUE || scale >= LongVector.MOST_DIGITS) {
      write(BigDecimal.valueOf(digits, scale), out);
      return;
    }
    int start = out.length();
    long one = LongVector.powerOfTen(scale);
    // Digits go in pairs, so an odd last one gets a zero.
    long fraction = Math.abs(digits) % one * (scale % 2 == 0 ? 1 : 10);
    writeWhole(((Math.abs(digits) / one) << 1) | (fraction != 0 ? 1 : 0), out);
    for (int places = (scale - 1) & ~1; fraction != 0; places -= 2) {
      long pair = fraction / LongVector.powerOfTen(places);
      fraction -= pair * LongVector.powerOfTen(places);
      out.writeByte((int) (pair << 1) | (fraction != 0 ? 1 : 0));
    }
    if (digits < 0) {
      KeyEncoder.invert(out, start);
    }
  }

  static void write(BigDecimal value, ByteSink out) {
    int start = out.length();
    writeMagnitude(value.abs(), out);
    if (value.signum() < 0) {
      KeyEncoder.invert(out, start);
    }
  }

  /** The whole number that a key is, or {@link #NOT_WHOLE}. */
  static long readWhole(byte[] key, int start, int length) {
    long sign = (key[start] & 0xFF) < POSITIVE ? -1 : 0;
    int digits = length - 1;
    if (digits > Long.BYTES || ((key[start] ^ sign) & 0xFF) != POSITIVE + digits) {
      return NOT_WHOLE;
    }
    long doubled =
        digits == 0
            ? 0
            : (Words.prefix(key, start + 1, digits) ^ sign) >>> (Long.SIZE - digits * Byte.SIZE);
    return sign == 0 ? doubled >>> 1 : -(doubled >>> 1);
  }

  /** Gives the same bytes as {@link #writeMagnitude} with no allocation, for all but extremes. */
  private static boolean writeWithLongs(double magnitude, ByteSink out) {
    double scaled = Math.scalb(magnitude - Math.floor(magnitude), FRACTION_BITS);
    if (magnitude >= 0x1p62 || scaled != Math.floor(scaled)) {
      return false;
    }
    long fraction = (long) scaled;
    writeWhole(((long) magnitude << 1) | (fraction != 0 ? 1 : 0), out);
    while (fraction != 0) {
      long digit = (fraction * 100) >>> FRACTION_BITS;
      fraction = (fraction * 100) & ((1L << FRACTION_BITS) - 1);
      out.writeByte((int) (digit << 1) | (fraction != 0 ? 1 : 0));
    }
    return true;
  }

  private static void writeMagnitude(BigDecimal magnitude, ByteSink out) {
    BigInteger whole = magnitude.toBigInteger();
    BigDecimal fraction = magnitude.subtract(new BigDecimal(whole));
    if (fraction.signum() == 0) {
      writeWhole(whole.shiftLeft(1), out);
      return;
    }
    writeWhole(whole.shiftLeft(1).setBit(0), out);
    String digits = fraction.stripTrailingZeros().toPlainString().substring("0.".length());
    for (int at = 0; at < digits.length(); at += 2) {
      int low = at + 1 < digits.length() ? digits.charAt(at + 1) - '0' : 0;
      int digit = (digits.charAt(at) - '0') * 10 + low;
      out.writeByte((digit << 1) | (at + 2 < digits.length() ? 1 : 0));
    }
  }

  private static void writeWhole(BigInteger whole, ByteSink out) {
    int length = (whole.bitLength() + 7) / 8;
    if (POSITIVE + length < LONG_LENGTH_FOLLOWS) {
      out.writeByte(POSITIVE + length);
    } else {
      out.writeByte(LONG_LENGTH_FOLLOWS);
      writeWhole(length, out);
    }
    byte[] signed = whole.toByteArray();
    out.write(signed, signed.length - length, length);
  }

  private static void writeWhole(long unsigned, ByteSink out) {
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(unsigned)) >>> 3;
    // One store writes all eight bytes; those beyond the number's length are given back.
    int at = out.extend(1 + Long.BYTES);
    out.array()[at] = (byte) (POSITIVE + length);
    Words.putLongBigEndian(out.array(), at + 1, unsigned << (Long.SIZE - length * Byte.SIZE));
    out.truncate(at + 1 + length);
  }
}
