package io.tenon.jobs.row;

import io.tenon.jobs.error.RunFailedException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads and writes the values, other than null, of one type that has no parts. */
final class ScalarCodec {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;

  private final ValueType type;
  private final Schema schema;
  private final Schema.Type stored;
  private final long units;
  private final int scale;
  private final int precision;

  ScalarCodec(ValueType type) {
    this.type = type;
    schema = type.value();
    stored = schema.getType();
    units = type.unitsPerSecond();
    scale = type.kind() == Kind.DECIMAL ? type.scale() : 0;
    precision = type.kind() == Kind.DECIMAL ? type.precision() : 0;
  }

  @Nullable Object read(ByteCursor in) {
    return switch (type.kind()) {
      case BOOLEAN -> in.readBoolean();
      case INT -> in.readInt();
      case LONG -> in.readLong();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case DECIMAL -> readDecimal(in);
      case TEXT -> readText(in);
      case BYTES -> readBytes(in);
      case DATE -> LocalDate.ofEpochDay(in.readInt());
      case TIME -> LocalTime.ofNanoOfDay(in.readLong() * (NANOS_PER_SECOND / units));
      case TIMESTAMP -> readInstant(in);
      case LOCAL_TIMESTAMP -> LocalDateTime.ofInstant(readInstant(in), ZoneOffset.UTC);
      default -> null;
    };
  }

  void write(Object value, ByteSink out) {
    try {
      switch (type.kind()) {
        case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
        case INT -> out.writeInt(Math.toIntExact(whole((Number) value)));
        case LONG -> out.writeLong(whole((Number) value));
        case FLOAT -> out.writeFloat(((Number) value).floatValue());
        case DOUBLE -> out.writeDouble(((Number) value).doubleValue());
        case DECIMAL -> writeDecimal(exact((Number) value), out);
        case TEXT -> writeText((String) value, out);
        case BYTES -> writeBytes((byte[]) value, out);
        case DATE -> out.writeInt(Math.toIntExact(((LocalDate) value).toEpochDay()));
        case TIME -> writeInstant(Instant.ofEpochSecond(0, ((LocalTime) value).toNanoOfDay()), out);
        case TIMESTAMP -> writeInstant((Instant) value, out);
        case LOCAL_TIMESTAMP ->
            writeInstant(((LocalDateTime) value).toInstant(ZoneOffset.UTC), out);
        default -> throw new IllegalArgumentException();
      }
    } catch (ArithmeticException | IllegalArgumentException e) {
      String shown = value instanceof byte[] bytes ? bytes.length + " bytes" : value.toString();
      throw new RunFailedException(shown + " does not fit the type " + type.describe(), e);
    }
  }

  /** Whether a mixed union should store {@code value} in this branch. */
  boolean holds(Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> value instanceof Boolean;
      case INT -> value instanceof Integer;
      case LONG -> value instanceof Long;
      case FLOAT -> value instanceof Float;
      case DOUBLE -> value instanceof Double;
      case DECIMAL -> value instanceof BigDecimal;
      case TEXT ->
          value instanceof String text
              && (stored != Schema.Type.ENUM || schema.hasEnumSymbol(text));
      case BYTES ->
          value instanceof byte[] bytes
              && (stored != Schema.Type.FIXED || bytes.length == schema.getFixedSize());
      case DATE -> value instanceof LocalDate;
      case TIME -> value instanceof LocalTime;
      case TIMESTAMP -> value instanceof Instant;
      case LOCAL_TIMESTAMP -> value instanceof LocalDateTime;
      default -> false;
    };
  }

  private BigDecimal readDecimal(ByteCursor in) {
    byte[] digits = readBytes(in);
    return new BigDecimal(digits.length == 0 ? BigInteger.ZERO : new BigInteger(digits), scale);
  }

  private String readText(ByteCursor in) {
    if (stored == Schema.Type.STRING) {
      return in.readText();
    }
    if (stored == Schema.Type.ENUM) {
      return schema.getEnumSymbols().get(in.readInt());
    }
    ByteBuffer halves = ByteBuffer.wrap(readBytes(in));
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }

  private byte[] readBytes(ByteCursor in) {
    return in.readBytes(stored == Schema.Type.FIXED ? schema.getFixedSize() : in.readInt());
  }

  private Instant readInstant(ByteCursor in) {
    long ticks = in.readLong();
    return Instant.ofEpochSecond(
        Math.floorDiv(ticks, units), Math.floorMod(ticks, units) * (NANOS_PER_SECOND / units));
  }

  private static long whole(Number value) {
    return value instanceof Integer || value instanceof Long
        ? value.longValue()
        : exact(value).longValueExact();
  }

  private static BigDecimal exact(Number value) {
    return value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString());
  }

  private void writeDecimal(BigDecimal value, ByteSink out) {
    BigDecimal scaled = value.setScale(scale, RoundingMode.UNNECESSARY);
    if (scaled.precision() > precision) {
      throw new ArithmeticException();
    }
    byte[] digits = scaled.unscaledValue().toByteArray();
    if (stored == Schema.Type.FIXED) {
      for (int i = digits.length; i < schema.getFixedSize(); i++) {
        out.writeByte(scaled.signum() < 0 ? -1 : 0);
      }
    } else {
      out.writeLong(digits.length);
    }
    out.write(digits);
  }

  private void writeText(String text, ByteSink out) {
    if (stored == Schema.Type.STRING) {
      out.writeText(text);
    } else if (stored == Schema.Type.FIXED) {
      UUID id = UUID.fromString(text);
      ByteBuffer halves = ByteBuffer.allocate(2 * Long.BYTES);
      out.write(
          halves
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits())
              .array());
    } else if (schema.hasEnumSymbol(text)) {
      out.writeLong(schema.getEnumOrdinal(text));
    } else {
      throw new IllegalArgumentException();
    }
  }

  private void writeBytes(byte[] bytes, ByteSink out) {
    if (stored != Schema.Type.FIXED) {
      out.writeLong(bytes.length);
    } else if (bytes.length != schema.getFixedSize()) {
      throw new IllegalArgumentException();
    }
    out.write(bytes);
  }

  private void writeInstant(Instant instant, ByteSink out) {
    long nanosPerUnit = NANOS_PER_SECOND / units;
    if (instant.getNano() % nanosPerUnit != 0) {
      throw new ArithmeticException();
    }
    // Before 1970 a second is borrowed, so that the earliest storable instant does not overflow.
    int borrowed = instant.getEpochSecond() < 0 ? 1 : 0;
    long whole = Math.multiplyExact(instant.getEpochSecond() + borrowed, units);
    out.writeLong(Math.addExact(whole, instant.getNano() / nanosPerUnit - borrowed * units));
  }
}
