package io.tenon.jobs.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.vector.BytesVector;
import io.tenon.jobs.vector.LongVector;
import io.tenon.jobs.vector.Vector;
import java.math.BigDecimal;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Turns the Avro bytes of one value into its part of a key. Only SQL has nested values in keys. */
final class ValueEncoder {
  private static final int BYTES_FOLLOW = 0x40;
  // Within a record or a collection: its end, then a part that is null, then any other.
  private static final int END = 0;
  private static final int NULL_PART = 1;
  private static final int PARTS_FOLLOW = 2;
  private static final long NANOS_PER_SECOND = 1_000_000_000L;

  private final Kind kind;
  private final boolean inUnion;
  private final int nullBranch;
  private final Schema.Type stored;
  private final int fixedSize;
  private final long units;
  private final int scale;
  private final ValueCodec codec;
  private final @Nullable Kind castTo;
  private final ValueEncoder[] parts;

  ValueEncoder(ValueType type, @Nullable Kind castTo) {
    this.castTo = castTo;
    kind = type.kind();
    inUnion = type.declared().isUnion();
    nullBranch = type.nullBranch();
    stored = type.value().getType();
    fixedSize = stored == Schema.Type.FIXED ? type.value().getFixedSize() : -1;
    scale = type.scale();
    units = type.unitsPerSecond();
    codec = new ValueCodec(type.value());
    parts =
        Schemas.parts(type.value()).stream()
            .map(part -> new ValueEncoder(ValueType.of(part), null))
            .toArray(ValueEncoder[]::new);
  }

  /** Appends the value at the cursor. For a null it appends nothing, and returns false. */
  boolean encode(ByteCursor in, ByteSink out) {
    if (kind == Kind.NULL || (inUnion && in.readInt() == nullBranch)) {
      return false;
    }
    encodeValue(in, out);
    return true;
  }

  /** The same for a value of a vector. */
  boolean encode(Vector values, int row, ByteSink out) {
    if (values instanceof LongVector numbers && kind.isWhole() && !numbers.nulls[row]) {
      NumberKeys.write(numbers.values[row], out);
      return true;
    }
    if (values instanceof BytesVector text && !text.nulls[row]) {
      escape(text.arrays[row], text.starts[row], text.ends[row] - text.starts[row], out);
      return true;
    }
    ByteCursor value = values.valueAt(row);
    if (value != null) {
      encodeValue(value, out);
    }
    return value != null;
  }

  /** Appends a value that is not null, from a cursor that is past any union branch. */
  private void encodeValue(ByteCursor in, ByteSink out) {
    switch (kind) {
      case INT, LONG, DATE -> NumberKeys.write(in.readLong(), out);
      case BOOLEAN -> NumberKeys.write(in.readBoolean() ? 1L : 0L, out);
      case FLOAT -> NumberKeys.write((double) in.readFloat(), out);
      case DOUBLE -> NumberKeys.write(in.readDouble(), out);
      case DECIMAL -> writeDecimal(in, out);
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> writeTime(in.readLong(), out);
      case TEXT, BYTES -> writeBytes(in, out);
      case RECORD -> {
        out.writeByte(PARTS_FOLLOW);
        for (ValueEncoder field : parts) {
          field.encodePart(in, out);
        }
      }
      case ARRAY, MAP -> writeCollection(in, out);
      default -> throw new IllegalStateException(kind + " values cannot be keys");
    }
  }

  /** Items compare one by one, and the shorter of two lists that start alike comes first. */
  private void writeCollection(ByteCursor in, ByteSink out) {
    out.writeByte(PARTS_FOLLOW);
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.readLong(); // A negative count is followed by the block's size in bytes.
      }
      for (long i = Math.abs(count); i > 0; i--) {
        if (kind == Kind.MAP) {
          int length = in.readInt();
          escape(in.array(), in.position(), length, out);
          in.skip(length);
        }
        parts[0].encodePart(in, out);
      }
    }
    out.writeByte(END);
  }

  private void encodePart(ByteCursor in, ByteSink out) {
    int mark = out.extend(1);
    boolean present = encode(in, out);
    out.array()[mark] = (byte) (present ? PARTS_FOLLOW : NULL_PART);
  }

  private void writeDecimal(ByteCursor in, ByteSink out) {
    int start = in.position();
    int length = fixedSize >= 0 ? fixedSize : in.readInt();
    if (castTo == null && length <= Long.BYTES) {
      NumberKeys.write(Words.signedBigEndian(in.array(), in.position(), length), scale, out);
      in.skip(length);
      return;
    }
    BigDecimal decimal = (BigDecimal) requireNonNull(codec.read(in.at(in.array(), start)));
    if (castTo != null && DecimalCast.nearest(decimal, castTo) instanceof Double cast) {
      NumberKeys.write(cast.doubleValue(), out);
    } else {
      NumberKeys.write(decimal, out);
    }
  }

  /** Seconds, then nanoseconds, so that the stored unit makes no difference. */
  private void writeTime(long ticks, ByteSink out) {
    NumberKeys.write(Math.floorDiv(ticks, units), out);
    NumberKeys.write(Math.floorMod(ticks, units) * (NANOS_PER_SECOND / units), out);
  }

  private void writeBytes(ByteCursor in, ByteSink out) {
    if (kind == Kind.TEXT && stored != Schema.Type.STRING) {
      byte[] text = ((String) requireNonNull(codec.read(in))).getBytes(UTF_8);
      escape(text, 0, text.length, out);
    } else {
      int length = fixedSize >= 0 ? fixedSize : in.readInt();
      escape(in.array(), in.position(), length, out);
      in.skip(length);
    }
  }

  /** UTF-8 orders by code point as it is. A 0 ends the value, so 0 and 1 become 1 1 and 1 2. */
  private static void escape(byte[] bytes, int start, int length, ByteSink out) {
    out.writeByte(BYTES_FOLLOW);
    int plainFrom = start;
    for (int at = start; at < start + length; at++) {
      if ((bytes[at] & 0xFE) == 0) {
        out.write(bytes, plainFrom, at - plainFrom);
        out.writeByte(1);
        out.writeByte(bytes[at] + 1);
        plainFrom = at + 1;
      }
    }
    out.write(bytes, plainFrom, start + length - plainFrom);
    out.writeByte(0);
  }
}
