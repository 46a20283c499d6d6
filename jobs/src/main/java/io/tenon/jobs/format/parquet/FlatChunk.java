package io.tenon.jobs.format.parquet;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.BytesVector;
import io.tenon.jobs.vector.DoubleVector;
import io.tenon.jobs.vector.FlatVector;
import io.tenon.jobs.vector.LongVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.VersionParser;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pages of a column that is not nested and needs no conversion, a batch at a time. The
 * library's reader takes several calls for each value.
 */
final class FlatChunk {
  private final ColumnDescriptor column;
  private final PrimitiveType type;
  private final PageReader pages;
  private final VersionParser.@Nullable ParsedVersion writer;
  private final int[] numbers = new int[Batch.CAPACITY];
  private final long[] decoded = new long[Batch.CAPACITY];
  private long[] dictionary = new long[0];
  private byte[] dictionaryBytes = new byte[0];

  // The page. A required column has no levels, and values come from one of the last three.
  private int left;
  private @Nullable HybridRuns levels;
  private @Nullable ValuesReader rareLevels;
  private @Nullable HybridRuns codes;
  private @Nullable PlainValues plain;
  private @Nullable ValuesReader rare;

  FlatChunk(ColumnDescriptor column, PageReader pages, VersionParser.@Nullable ParsedVersion writer)
      throws IOException {
    this.column = column;
    this.pages = pages;
    this.writer = writer;
    type = column.getPrimitiveType();
    DictionaryPage page = pages.readDictionaryPage();
    if (page != null) {
      ByteBuffer bytes = rest(page.getBytes().toInputStream());
      if (page.getDictionarySize() > bytes.remaining()) {
        throw HybridRuns.cutShort();
      }
      PlainValues values = new PlainValues(type, bytes);
      dictionary = new long[page.getDictionarySize()];
      dictionaryBytes = values.bytes;
      values.read(dictionary, 0, dictionary.length);
    }
  }

  void fill(FlatVector vector, int count) throws IOException {
    long[] values = vector instanceof LongVector longs ? longs.values : decoded;
    for (int from = 0; from < count; ) {
      while (left <= 0) {
        startPage();
      }
      int to = from + Math.min(left, count - from);
      int present = readNulls(vector.nulls, from, to);
      byte[] bytes = readValues(values, from, present);
      if (present < to - from) {
        spread(values, vector.nulls, from + present, to);
      }
      if (vector instanceof BytesVector slices) {
        place(bytes, slices, from, to);
      } else if (vector instanceof DoubleVector reals) {
        place(reals.values, from, to);
      }
      left -= to - from;
      from = to;
    }
  }

  /** Returns how many values are there. */
  private int readNulls(boolean[] nulls, int from, int to) {
    int count = to - from;
    if (rareLevels != null) {
      for (int i = 0; i < count; i++) {
        numbers[i] = rareLevels.readInteger();
      }
    } else if (levels == null || levels.skipRunOf(1, count)) {
      Arrays.fill(nulls, from, to, false);
      return count;
    } else {
      levels.read(numbers, count);
    }
    int present = 0;
    for (int i = 0; i < count; i++) {
      nulls[from + i] = numbers[i] == 0;
      present += numbers[i] == 0 ? 0 : 1;
    }
    return present;
  }

  /** Returns the array in which they lie, if they are bytes. */
  private byte[] readValues(long[] values, int from, int count) {
    if (codes != null) {
      codes.read(numbers, count);
      long[] known = dictionary;
      for (int i = 0; i < count; i++) {
        values[from + i] = known[numbers[i]];
      }
      return dictionaryBytes;
    }
    PlainValues source =
        plain != null ? plain : PlainValues.copied(type, requireNonNull(rare), count);
    source.read(values, from, from + count);
    return source.bytes;
  }

  /** Moves values that lie side by side up to {@code end} to the rows that are not null. */
  private static void spread(long[] values, boolean[] nulls, int end, int to) {
    int source = end;
    for (int row = to - 1; row >= source; row--) {
      values[row] = nulls[row] ? 0 : values[--source];
    }
  }

  private void place(byte[] bytes, BytesVector vector, int from, int to) {
    Arrays.fill(vector.arrays, from, to, bytes);
    for (int row = from; row < to; row++) {
      vector.starts[row] = PlainValues.start(decoded[row]);
      vector.ends[row] = PlainValues.end(decoded[row]);
    }
  }

  private void place(double[] reals, int from, int to) {
    boolean single = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FLOAT;
    for (int row = from; row < to; row++) {
      reals[row] =
          single ? Float.intBitsToFloat((int) decoded[row]) : Double.longBitsToDouble(decoded[row]);
    }
  }

  private void startPage() throws IOException {
    DataPage next = pages.readPage();
    levels = null;
    rareLevels = null;
    boolean optional = column.getMaxDefinitionLevel() > 0;
    if (next instanceof DataPageV1 page) {
      left = page.getValueCount();
      ByteBufferInputStream in = page.getBytes().toInputStream();
      if (optional && page.getDlEncoding() == Encoding.RLE) {
        levels = new HybridRuns(in.slice(BytesUtils.readIntLittleEndian(in)), 1);
      } else if (optional) {
        rareLevels = page.getDlEncoding().getValuesReader(column, ValuesType.DEFINITION_LEVEL);
        rareLevels.initFromPage(left, in);
      }
      startValues(page.getValueEncoding(), in);
    } else if (next instanceof DataPageV2 page) {
      left = page.getValueCount();
      if (optional) {
        levels = new HybridRuns(rest(page.getDefinitionLevels().toInputStream()), 1);
      }
      startValues(page.getDataEncoding(), page.getData().toInputStream());
    } else {
      throw new ParquetDecodingException("column " + column.getPath()[0] + " lacks a page");
    }
  }

  private void startValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
    ValuesReader previous = rare;
    codes = null;
    plain = null;
    rare = null;
    if (encoding.usesDictionary()) {
      int width = in.available() == 0 ? 0 : in.read(); // A page of nulls may have no bytes at all.
      codes = new HybridRuns(rest(in), width);
    } else if (encoding == Encoding.PLAIN) {
      plain = new PlainValues(type, rest(in));
    } else {
      rare = encoding.getValuesReader(column, ValuesType.VALUES);
      rare.initFromPage(left, in);
      // Before 1.8, the library began such a page with a prefix of the last one's last value.
      if (previous != null
          && rare instanceof RequiresPreviousReader reader
          && CorruptDeltaByteArrays.requiresSequentialReads(writer, encoding)) {
        reader.setPreviousReader(previous);
      }
    }
  }

  private static ByteBuffer rest(ByteBufferInputStream in) throws IOException {
    return in.slice(in.available());
  }
}
