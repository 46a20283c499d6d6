package io.tenon.jobs.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.ValueCodec;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Converts between the bytes in someone else's table and values of a declared {@link CellType}. */
final class CellCodec {
  private static final Pattern FLOATING =
      Pattern.compile("[-+]?((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|Infinity)|NaN");

  /** No decimal that fits has more; rescaling one with a huge exponent would take for ever. */
  private static final int MOST_SCALE = 1000;

  private final CellType type;
  private final ValueCodec avro;

  CellCodec(CellType type) {
    this.type = type;
    avro = new ValueCodec(type.schema());
  }

  /** Appends a cell's value as Avro, and tells whether the cell fits its declaration. */
  boolean read(byte[] cell, ByteSink out) {
    if (type.width() > 0 && cell.length != type.width()) {
      return false;
    }
    try {
      avro.write(type.asText() && !type.isFree() ? parse(text(cell)) : decode(cell), out);
      return true;
    } catch (IllegalArgumentException
        | DateTimeException
        | CharacterCodingException
        | RunFailedException e) {
      return false;
    }
  }

  /** Appends a left row's value as Avro of this type, if this type has a value equal to it. */
  boolean admit(Object value, ByteSink out) {
    try {
      Object exact =
          value instanceof Double || value instanceof Float
              ? new BigDecimal(((Number) value).doubleValue())
              : value;
      boolean lost =
          switch (type.base()) {
            case SHORT -> ((Number) exact).longValue() != ((Number) exact).shortValue();
            case TIMESTAMP ->
                !type.asText() && !((Instant) value).truncatedTo(ChronoUnit.MILLIS).equals(value);
            default -> false;
          };
      avro.write(exact, out);
      return !lost;
    } catch (NumberFormatException | RunFailedException e) {
      return false;
    }
  }

  /** The part of a row key for the value that {@link #admit} wrote at the cursor. */
  byte[] keyPart(ByteCursor in) {
    Object value = requireNonNull(avro.read(in));
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    if (type.asText() || value instanceof String) {
      return Bytes.toBytes(
          value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString());
    }
    return switch (type.base()) {
      case BOOLEAN -> Bytes.toBytes((boolean) value);
      case SHORT -> Bytes.toBytes(((Integer) value).shortValue());
      case INT -> Bytes.toBytes((int) value);
      case LONG -> Bytes.toBytes((long) value);
      case DECIMAL -> Bytes.toBytes((BigDecimal) value);
      case DATE -> Bytes.toBytes((int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP -> Bytes.toBytes(((Instant) value).toEpochMilli());
      default -> throw new IllegalStateException(type.describe() + " cannot be in a row key");
    };
  }

  private Object decode(byte[] cell) throws CharacterCodingException {
    return switch (type.base()) {
      case TEXT -> text(cell);
      case BYTES -> cell;
      case BOOLEAN -> truth(cell[0] == 0, cell[0] == -1 || cell[0] == 1);
      case SHORT -> (int) Bytes.toShort(cell);
      case INT -> Bytes.toInt(cell);
      case LONG -> Bytes.toLong(cell);
      case FLOAT -> Bytes.toFloat(cell);
      case DOUBLE -> Bytes.toDouble(cell);
      case DECIMAL -> bounded(Bytes.toBigDecimal(cell));
      case DATE -> LocalDate.ofEpochDay(Bytes.toInt(cell));
      case TIMESTAMP -> Instant.ofEpochMilli(Bytes.toLong(cell));
    };
  }

  private Object parse(String cell) {
    String text = cell.strip();
    return switch (type.base()) {
      case TEXT, BYTES -> cell;
      case BOOLEAN -> truth(text.matches("(?i)false|0"), text.matches("(?i)true|1"));
      case SHORT -> (int) Short.parseShort(text);
      case INT -> Integer.parseInt(text);
      case LONG -> Long.parseLong(text);
      case FLOAT -> floating(text, Float.parseFloat(text));
      case DOUBLE -> floating(text, Double.parseDouble(text));
      case DECIMAL -> bounded(new BigDecimal(text));
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    };
  }

  private static String text(byte[] cell) throws CharacterCodingException {
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(cell)).toString();
  }

  private static boolean truth(boolean no, boolean yes) {
    if (no == yes) {
      throw new IllegalArgumentException("neither true nor false");
    }
    return yes;
  }

  /** Java would also take {@code 5f} and hexadecimal, and turn an overflow into infinity. */
  private static double floating(String text, double value) {
    if (!FLOATING.matcher(text).matches() || (Double.isInfinite(value) && !text.endsWith("y"))) {
      throw new NumberFormatException(text);
    }
    return value;
  }

  private static BigDecimal bounded(@Nullable BigDecimal value) {
    if (value == null || value.scale() > MOST_SCALE || value.scale() < -MOST_SCALE) {
      throw new NumberFormatException("not a decimal");
    }
    return value;
  }
}
