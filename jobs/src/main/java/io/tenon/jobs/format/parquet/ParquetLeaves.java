package io.tenon.jobs.format.parquet;

import io.tenon.jobs.format.OpenFile;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.JulianCalendar;
import io.tenon.jobs.vector.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Gives each of Parquet's primitive types its Avro type, and the way to read a value of it. */
final class ParquetLeaves {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS = 1_000_000;
  private static final int UNSIGNED_LONG_DIGITS = 20;

  private final OpenFile file;
  private final Optional<JulianCalendar> dates;
  private final Optional<JulianCalendar> instants;
  private final Optional<JulianCalendar> int96;

  /** The {@code notes} in the footer tell the calendar. */
  ParquetLeaves(OpenFile file, Map<String, String> notes) {
    this.file = file;
    instants = JulianCalendar.of(notes);
    int96 = JulianCalendar.ofInt96(notes);
    dates =
        "false".equals(notes.get(ParquetFile.HIVE_PROLEPTIC_KEY))
            ? Optional.of(new JulianCalendar(ZoneOffset.UTC))
            : instants;
  }

  ParquetLeaf of(ColumnDescriptor column) {
    LogicalTypeAnnotation meaning = column.getPrimitiveType().getLogicalTypeAnnotation();
    PrimitiveTypeName stored = column.getPrimitiveType().getPrimitiveTypeName();
    ToLongFunction<ColumnReader> whole =
        stored == PrimitiveTypeName.INT32 ? ColumnReader::getInteger : ColumnReader::getLong;
    if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return decimal(column, decimal(decimal.getPrecision(), decimal.getScale()), whole);
    }
    if (meaning instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      Schema type = LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      return ParquetLeaf.ofLongs(
          column,
          type,
          dates.isEmpty() ? whole : in -> dates.get().day(in.getInteger()),
          dates.isEmpty());
    }
    if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
      Schema type = timestamp(timestamp).addToSchema(Schema.create(Schema.Type.LONG));
      long units = ValueType.of(type).unitsPerSecond();
      boolean asStored = instants.isEmpty() || !timestamp.isAdjustedToUTC();
      return ParquetLeaf.ofLongs(
          column,
          type,
          asStored ? whole : in -> instants.get().ticks(in.getLong(), units),
          asStored);
    }
    if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
      long divisor = time.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS ? 1000 : 1;
      Schema type =
          stored == PrimitiveTypeName.INT32
              ? LogicalTypes.timeMillis().addToSchema(Schema.create(Schema.Type.INT))
              : LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
      return ParquetLeaf.ofLongs(column, type, in -> whole.applyAsLong(in) / divisor, false);
    }
    if (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation number
        && !number.isSigned()
        && number.getBitWidth() >= Integer.SIZE) {
      return stored == PrimitiveTypeName.INT32
          ? ParquetLeaf.ofLongs(
              column,
              Schema.create(Schema.Type.LONG),
              in -> Integer.toUnsignedLong(in.getInteger()),
              false)
          : ParquetLeaf.ofObjects(
              column,
              decimal(UNSIGNED_LONG_DIGITS, 0),
              in -> new BigDecimal(Long.toUnsignedString(in.getLong())));
    }
    return switch (stored) {
      case BOOLEAN ->
          ParquetLeaf.ofLongs(
              column, Schema.create(Schema.Type.BOOLEAN), in -> in.getBoolean() ? 1 : 0, false);
      case INT32 -> ParquetLeaf.ofLongs(column, Schema.create(Schema.Type.INT), whole, true);
      case INT64 -> ParquetLeaf.ofLongs(column, Schema.create(Schema.Type.LONG), whole, true);
      case INT96 ->
          ParquetLeaf.ofLongs(
              column,
              LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG)),
              this::int96,
              false);
      case FLOAT ->
          ParquetLeaf.ofDoubles(
              column, Schema.create(Schema.Type.FLOAT), ColumnReader::getFloat, true);
      case DOUBLE ->
          ParquetLeaf.ofDoubles(
              column, Schema.create(Schema.Type.DOUBLE), ColumnReader::getDouble, true);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> binary(column, meaning);
    };
  }

  private ParquetLeaf binary(ColumnDescriptor column, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation) {
      throw file.unsupported("the type INTERVAL of column " + column.getPath()[0]);
    }
    if (meaning instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation) {
      return ParquetLeaf.ofObjects(
          column,
          LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING)),
          in -> {
            ByteBuffer halves = ByteBuffer.wrap(in.getBinary().getBytes());
            return new UUID(halves.getLong(), halves.getLong()).toString();
          });
    }
    if (meaning instanceof LogicalTypeAnnotation.Float16LogicalTypeAnnotation) {
      return ParquetLeaf.ofDoubles(
          column,
          Schema.create(Schema.Type.FLOAT),
          in -> half(in.getBinary().get2BytesLittleEndian()),
          false);
    }
    boolean text =
        meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
            || meaning instanceof LogicalTypeAnnotation.EnumLogicalTypeAnnotation
            || meaning instanceof LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
    return ParquetLeaf.ofBytes(
        column, Schema.create(text ? Schema.Type.STRING : Schema.Type.BYTES));
  }

  private static ParquetLeaf decimal(
      ColumnDescriptor column, Schema type, ToLongFunction<ColumnReader> whole) {
    PrimitiveTypeName stored = column.getPrimitiveType().getPrimitiveTypeName();
    if (stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64) {
      return ParquetLeaf.ofLongs(column, type, whole, true);
    }
    ValueType decimal = ValueType.of(type);
    return decimal.precision() <= LongVector.MOST_DIGITS
        ? ParquetLeaf.ofLongs(column, type, in -> ParquetLeaf.digits(in.getBinary()), true)
        : ParquetLeaf.ofObjects(
            column,
            type,
            in -> new BigDecimal(new BigInteger(in.getBinary().getBytesUnsafe()), decimal.scale()));
  }

  private static Schema decimal(int precision, int scale) {
    return LogicalTypes.decimal(precision, scale).addToSchema(Schema.create(Schema.Type.BYTES));
  }

  private static LogicalType timestamp(LogicalTypeAnnotation.TimestampLogicalTypeAnnotation type) {
    boolean instant = type.isAdjustedToUTC();
    return switch (type.getUnit()) {
      case MILLIS -> instant ? LogicalTypes.timestampMillis() : LogicalTypes.localTimestampMillis();
      case MICROS -> instant ? LogicalTypes.timestampMicros() : LogicalTypes.localTimestampMicros();
      case NANOS -> instant ? LogicalTypes.timestampNanos() : LogicalTypes.localTimestampNanos();
    };
  }

  /**
   * Nanoseconds of the day, and then a Julian day. As in Spark, microseconds are kept, since a long
   * of nanoseconds ends in 2262.
   */
  private long int96(ColumnReader in) {
    ByteBuffer bytes = in.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long micros = bytes.getLong() / 1000 + (bytes.getInt() - JULIAN_DAY_OF_1970) * 86_400 * MICROS;
    return int96.isPresent() ? int96.get().ticks(micros, MICROS) : micros;
  }

  /** A float of 16 bits: a sign, five of exponent, and ten of fraction. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double size =
        exponent == 0
            ? Math.scalb((double) fraction, -24)
            : Math.scalb((double) (0x400 + fraction), exponent - 25);
    if (exponent == 0x1F) {
      size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    return bits < 0 ? -size : size;
  }
}
