package io.tenon.jobs.row;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Steps over one Avro value without decoding it. */
public final class Skipper {
  // Plain ints keep the per-column switch a jump table, with no enum lookup in front of it.
  private static final int FIXED_WIDTH = 0;
  private static final int VARINT = 1;
  private static final int SIZED = 2;
  private static final int UNION = 3;
  private static final int RECORD = 4;
  private static final int ARRAY = 5;
  private static final int MAP = 6;

  private final int shape;
  private final int width;
  private final Skipper[] parts;

  private Skipper(Schema schema, Map<Schema, Skipper> built) {
    shape =
        switch (schema.getType()) {
          case NULL, BOOLEAN, FLOAT, DOUBLE, FIXED -> FIXED_WIDTH;
          case INT, LONG, ENUM -> VARINT;
          case STRING, BYTES -> SIZED;
          case UNION -> UNION;
          case RECORD -> RECORD;
          case ARRAY -> ARRAY;
          case MAP -> MAP;
        };
    width =
        switch (schema.getType()) {
          case BOOLEAN -> 1;
          case FLOAT -> Float.BYTES;
          case DOUBLE -> Double.BYTES;
          case FIXED -> schema.getFixedSize();
          default -> 0;
        };
    List<Schema> inner = Schemas.parts(schema);
    parts = new Skipper[inner.size()];
    built.put(schema, this);
    for (int i = 0; i < parts.length; i++) {
      Skipper known = built.get(inner.get(i));
      parts[i] = known != null ? known : new Skipper(inner.get(i), built);
    }
  }

  public static Skipper of(Schema schema) {
    IdentityHashMap<Schema, Skipper> built = new IdentityHashMap<>();
    return new Skipper(schema, built);
  }

  /** The position just after the value that starts at {@code start}. */
  public int skip(byte[] bytes, int start) {
    int at = start;
    Skipper value = this;
    if (shape == UNION) {
      // Unions never nest, so taking the branch here leaves this method small and not recursive.
      value = parts[smallNumber(bytes, at)];
      at = afterVarint(bytes, at);
    }
    return switch (value.shape) {
      case FIXED_WIDTH -> at + value.width;
      case VARINT -> afterVarint(bytes, at);
      case SIZED -> afterSized(bytes, at);
      default -> value.skipNested(bytes, at);
    };
  }

  private int skipNested(byte[] bytes, int start) {
    int at = start;
    if (shape == RECORD) {
      for (Skipper field : parts) {
        at = field.skip(bytes, at);
      }
      return at;
    }
    while (true) {
      int count = smallNumber(bytes, at);
      at = afterVarint(bytes, at);
      if (count == 0) {
        return at;
      }
      if (count < 0) {
        at = afterSized(bytes, at); // A negative count is followed by the block's size in bytes.
      }
      for (; count > 0; count--) {
        at = parts[0].skip(bytes, shape == MAP ? afterSized(bytes, at) : at);
      }
    }
  }

  private static int afterVarint(byte[] bytes, int start) {
    int at = start;
    while (bytes[at] < 0) {
      at++;
    }
    return at + 1;
  }

  private static int afterSized(byte[] bytes, int at) {
    int first = bytes[at];
    if ((first & 0x81) == 0) {
      return at + 1 + (first >> 1);
    }
    int size = smallNumber(bytes, at);
    if (size < 0) {
      throw new IndexOutOfBoundsException("A value has the negative length " + size);
    }
    return afterVarint(bytes, at) + size;
  }

  private static int smallNumber(byte[] bytes, int start) {
    int at = start;
    int next = bytes[at++];
    int zigzag = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = bytes[at++];
      zigzag |= (next & 0x7F) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
