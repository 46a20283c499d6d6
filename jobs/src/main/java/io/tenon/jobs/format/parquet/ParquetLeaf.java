package io.tenon.jobs.format.parquet;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.format.Statistics;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.ValueCodec;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.row.Words;
import io.tenon.jobs.vector.DoubleVector;
import io.tenon.jobs.vector.FlatVector;
import io.tenon.jobs.vector.LongVector;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.avro.Schema;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** A cursor over the values and levels of one primitive column in a row group. */
abstract class ParquetLeaf {
  private final ColumnDescriptor column;
  private final Schema schema;
  private final int defined;
  private final boolean asStored;
  private @Nullable PageReader pages;
  private VersionParser.@Nullable ParsedVersion writer;

  // A row group is read by one of these, which is made when the first value is asked for.
  private @Nullable ColumnReader reader;
  private @Nullable FlatChunk chunk;
  private long left;

  private ParquetLeaf(ColumnDescriptor column, Schema schema, boolean asStored) {
    this.asStored = asStored;
    this.column = column;
    this.schema = schema;
    defined = column.getMaxDefinitionLevel();
  }

  /**
   * Values that a {@link LongVector} holds. If they are {@code asStored}, the file's bounds are
   * theirs.
   */
  static ParquetLeaf ofLongs(
      ColumnDescriptor column, Schema schema, ToLongFunction<ColumnReader> read, boolean asStored) {
    LongVector one = new LongVector(ValueType.of(schema));
    one.reserve(new int[1], 1);
    return new ParquetLeaf(column, schema, asStored) {
      @Override
      void take(ColumnReader in, FlatVector vector, int row) {
        ((LongVector) vector).values[row] = read.applyAsLong(in);
      }

      @Override
      void take(ColumnReader in, ByteSink out) {
        take(in, one, 0);
        one.write(0, out);
      }

      @Override
      @Nullable Object bound(Object stored) {
        if (!asStored) {
          return null;
        }
        one.values[0] =
            stored instanceof Binary bytes ? digits(bytes) : ((Number) stored).longValue();
        return one.get(0);
      }
    };
  }

  static ParquetLeaf ofDoubles(
      ColumnDescriptor column,
      Schema schema,
      ToDoubleFunction<ColumnReader> read,
      boolean asStored) {
    return new ParquetLeaf(column, schema, asStored) {
      @Override
      void take(ColumnReader in, FlatVector vector, int row) {
        ((DoubleVector) vector).values[row] = read.applyAsDouble(in);
      }

      @Override
      void take(ColumnReader in, ByteSink out) {
        if (schema.getType() == Schema.Type.FLOAT) {
          out.writeFloat((float) read.applyAsDouble(in));
        } else {
          out.writeDouble(read.applyAsDouble(in));
        }
      }
    };
  }

  /** Text or bytes, which stay where they lie in their page or dictionary. */
  static ParquetLeaf ofBytes(ColumnDescriptor column, Schema schema) {
    return new ParquetLeaf(column, schema, true) {
      @Override
      void take(ColumnReader in, ByteSink out) {
        ByteBuffer bytes = slice(in);
        out.writeSized(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
      }

      @Override
      @Nullable Object bound(Object stored) {
        return schema.getType() == Schema.Type.STRING
            ? Statistics.whole(((Binary) stored).toStringUsingUTF8())
            : null;
      }
    };
  }

  /** Values that have no primitive form. */
  static ParquetLeaf ofObjects(
      ColumnDescriptor column, Schema schema, Function<ColumnReader, Object> read) {
    ValueCodec codec = new ValueCodec(schema);
    return new ParquetLeaf(column, schema, false) {
      @Override
      boolean isFlat() {
        return false;
      }

      @Override
      void take(ColumnReader in, ByteSink out) {
        codec.write(read.apply(in), out);
      }
    };
  }

  /** A number in big-endian two's complement. */
  static long digits(Binary stored) {
    return digits(stored.getBytesUnsafe(), 0, stored.length());
  }

  static long digits(byte[] bytes, int start, int length) {
    if (length > Long.BYTES) {
      return new BigInteger(Arrays.copyOfRange(bytes, start, start + length)).longValueExact();
    }
    return Words.signedBigEndian(bytes, start, length);
  }

  /** For a flat value that has to be converted. */
  void take(ColumnReader in, FlatVector vector, int row) {
    throw new IllegalStateException(schema + " is not converted into vectors");
  }

  abstract void take(ColumnReader in, ByteSink out);

  /** The value that a bound in the file's statistics stands for, if it can be relied on. */
  @Nullable Object bound(Object stored) {
    return null;
  }

  boolean isFlat() {
    return column.getMaxRepetitionLevel() == 0;
  }

  final Schema schema() {
    return schema;
  }

  final void start(PageReadStore group, VersionParser.@Nullable ParsedVersion writtenBy) {
    pages = group.getPageReader(column);
    left = pages.getTotalValueCount();
    writer = writtenBy;
  }

  final void end() {
    if (left != 0) {
      throw miscounted();
    }
    pages = null;
    reader = null;
    chunk = null;
  }

  final int definition() {
    return reader().getCurrentDefinitionLevel();
  }

  /** The level at which the next value repeats, which is 0 after the last. */
  final int repetition() {
    return reader().getCurrentRepetitionLevel();
  }

  final void advance() {
    if (left-- == 0) {
      throw miscounted();
    }
    reader().consume();
  }

  /** Appends the value, which must be there. */
  final void write(ByteSink out) {
    if (definition() < defined) {
      throw new ParquetDecodingException(
          "column " + column.getPath()[0] + " has a null where none may be");
    }
    take(reader(), out);
    advance();
  }

  final void fill(FlatVector vector, int count) throws IOException {
    left -= count;
    if (left < 0) {
      throw miscounted();
    }
    if (asStored) {
      if (chunk == null) {
        chunk = new FlatChunk(column, requireNonNull(pages), writer);
      }
      chunk.fill(vector, count);
      return;
    }
    ColumnReader in = reader();
    for (int row = 0; row < count; row++) {
      boolean absent = in.getCurrentDefinitionLevel() < defined;
      vector.nulls[row] = absent;
      if (!absent) {
        take(in, vector, row);
      }
      in.consume();
    }
  }

  private ColumnReader reader() {
    if (reader == null) {
      reader =
          new ColumnReaderImpl(column, requireNonNull(pages), new PrimitiveConverter() {}, writer);
    }
    return reader;
  }

  private static ByteBuffer slice(ColumnReader in) {
    ByteBuffer bytes = in.getBinary().toByteBuffer();
    return bytes.hasArray() ? bytes : ByteBuffer.wrap(in.getBinary().getBytes());
  }

  private ParquetDecodingException miscounted() {
    return new ParquetDecodingException(
        "column " + column.getPath()[0] + " does not have as many values as its group has rows");
  }
}
