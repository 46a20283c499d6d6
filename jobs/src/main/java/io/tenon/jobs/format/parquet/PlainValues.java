package io.tenon.jobs.format.parquet;

import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import java.nio.ByteBuffer;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/**
 * Reads values in Parquet's plain encoding, each as a long: a whole number, a decimal's digits, the
 * bits of a float or a double, or where some bytes start and end in {@link #bytes}.
 */
final class PlainValues {
  final byte[] bytes;

  private final PrimitiveType type;
  private final int end;
  private int at;

  PlainValues(PrimitiveType type, ByteBuffer page) {
    this.type = type;
    bytes = page.array();
    at = page.arrayOffset() + page.position();
    end = page.arrayOffset() + page.limit();
  }

  /** The next values of a page in one of the rarer encodings, which the library reads. */
  static PlainValues copied(PrimitiveType type, ValuesReader page, int count) {
    ByteSink plain = new ByteSink();
    for (int i = 0; i < count; i++) {
      switch (type.getPrimitiveTypeName()) {
        case INT32 -> writeInt(page.readInteger(), plain);
        case FLOAT -> plain.writeFloat(page.readFloat());
        case DOUBLE -> plain.writeDouble(page.readDouble());
        case INT64 -> {
          long value = page.readLong();
          writeInt((int) value, plain);
          writeInt((int) (value >> Integer.SIZE), plain);
        }
        case BINARY -> {
          Binary value = page.readBytes();
          writeInt(value.length(), plain);
          plain.write(value.getBytesUnsafe());
        }
        default -> plain.write(page.readBytes().getBytesUnsafe());
      }
    }
    return new PlainValues(type, ByteBuffer.wrap(plain.array(), 0, plain.length()));
  }

  static int start(long slice) {
    return (int) (slice >>> Integer.SIZE);
  }

  static int end(long slice) {
    return (int) slice;
  }

  void read(long[] out, int from, int to) {
    switch (type.getPrimitiveTypeName()) {
      case INT32, FLOAT -> readInts(out, from, to);
      case INT64, DOUBLE -> readLongs(out, from, to);
      default -> readSlices(out, from, to);
    }
  }

  private void readInts(long[] out, int from, int to) {
    int first = take((long) (to - from) * Integer.BYTES);
    for (int i = from; i < to; i++) {
      out[i] = Words.intLittleEndian(bytes, first + (i - from) * Integer.BYTES);
    }
  }

  private void readLongs(long[] out, int from, int to) {
    int first = take((long) (to - from) * Long.BYTES);
    for (int i = from; i < to; i++) {
      out[i] = Words.longLittleEndian(bytes, first + (i - from) * Long.BYTES);
    }
  }

  private void readSlices(long[] out, int from, int to) {
    boolean sized = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY;
    boolean decimal = type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation;
    int fixed = type.getTypeLength();
    for (int i = from; i < to; i++) {
      int length = sized ? Words.intLittleEndian(bytes, take(Integer.BYTES)) : fixed;
      int start = take(length);
      out[i] =
          decimal
              ? ParquetLeaf.digits(bytes, start, length)
              : ((long) start << Integer.SIZE) | (start + length);
    }
  }

  /** Moves past so many bytes, and gives their start. */
  private int take(long length) {
    if (length < 0 || length > end - at) {
      throw HybridRuns.cutShort();
    }
    int start = at;
    at += (int) length;
    return start;
  }

  private static void writeInt(int value, ByteSink out) {
    int start = out.extend(Integer.BYTES);
    Words.putIntLittleEndian(out.array(), start, value);
  }
}
