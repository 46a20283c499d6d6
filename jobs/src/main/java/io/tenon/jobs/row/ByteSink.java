package io.tenon.jobs.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.RunFailedException;
import java.util.Arrays;

/** A growing byte buffer that writes Avro's primitive encodings. Reused from row to row. */
public final class ByteSink {
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 16;

  private byte[] bytes;
  private int length;

  public ByteSink() {
    this(256);
  }

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  /** The backing array, valid up to {@link #length} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  /** Drops everything after the first {@code newLength} bytes. */
  public void truncate(int newLength) {
    length = newLength;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, length);
  }

  /** Adds {@code count} bytes for the caller to fill in {@link #array}, and returns their start. */
  public int extend(int count) {
    reserve(count);
    length += count;
    return length - count;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[length++] = (byte) value;
  }

  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  public void write(byte[] source, int start, int count) {
    reserve(count);
    System.arraycopy(source, start, bytes, length, count);
    length += count;
  }

  public void writeInt(int value) {
    writeLong(value);
  }

  /** Avro's int and long: a zigzag varint. */
  public void writeLong(long value) {
    reserve(10);
    long rest = (value << 1) ^ (value >> 63);
    int at = length;
    while ((rest & ~0x7FL) != 0) {
      bytes[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[at] = (byte) rest;
    length = at + 1;
  }

  public void writeFloat(float value) {
    int at = extend(Float.BYTES);
    Words.putIntLittleEndian(bytes, at, Float.floatToRawIntBits(value));
  }

  public void writeDouble(double value) {
    int at = extend(Double.BYTES);
    Words.putLongLittleEndian(bytes, at, Double.doubleToRawLongBits(value));
  }

  /** Avro's bytes and string: the length, then the content. */
  public void writeSized(byte[] source, int start, int count) {
    writeLong(count);
    write(source, start, count);
  }

  public void writeText(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    writeSized(encoded, 0, encoded.length);
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      grow(count);
    }
  }

  private void grow(int count) {
    long needed = (long) length + count;
    if (needed > MAX_CAPACITY) {
      throw new RunFailedException("A row or a block of rows is larger than the limit of 2 GB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_CAPACITY, Math.max(needed, 2L * bytes.length)));
  }
}
