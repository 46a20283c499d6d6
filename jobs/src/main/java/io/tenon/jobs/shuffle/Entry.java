package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;

/** A movable view of one shuffled record, which is three lengths, the key and the value. */
final class Entry {
  /** Three lengths of at most five bytes each. */
  static final int MAX_HEADER = 15;

  byte[] array = new byte[0];
  int start;
  int groupLength;
  int keyStart;
  int keyLength;
  int valueLength;

  static void write(
      ByteSink out, ByteSink key, int groupLength, byte[] value, int start, int length) {
    int keyLength = key.length();
    int at = out.extend(MAX_HEADER + keyLength + length);
    byte[] target = out.array();
    at =
        writeLength(
            target, writeLength(target, writeLength(target, at, groupLength), keyLength), length);
    System.arraycopy(key.array(), 0, target, at, keyLength);
    System.arraycopy(value, start, target, at + keyLength, length);
    out.truncate(at + keyLength + length);
  }

  Entry at(byte[] source, int position) {
    array = source;
    start = position;
    keyStart = position;
    groupLength = readLength();
    keyLength = readLength();
    valueLength = readLength();
    return this;
  }

  int valueStart() {
    return keyStart + keyLength;
  }

  int end() {
    return keyStart + keyLength + valueLength;
  }

  private int readLength() {
    int next = array[keyStart++];
    int length = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = array[keyStart++];
      length |= (next & 0x7F) << shift;
    }
    return length;
  }

  private static int writeLength(byte[] target, int position, int length) {
    int at = position;
    int rest = length;
    for (; rest > 0x7F; rest >>>= 7) {
      target[at++] = (byte) (rest | 0x80);
    }
    target[at] = (byte) rest;
    return at + 1;
  }
}
