package io.tenon.jobs.table;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.tenon.jobs.error.TransientException;
import io.tenon.jobs.row.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** Avro's standard block codecs. Each replaces the content of the sink that it is given. */
enum Codec {
  NULL,
  DEFLATE,
  SNAPPY,
  BZIP2,
  XZ,
  ZSTANDARD;

  /** Snappy's densest element turns 3 bytes into 64. A larger claim is damage, not a big block. */
  private static final int SNAPPY_MAX_RATIO = 22;

  private static final int CHUNK = 1 << 14;
  private static final int XZ_DICTIONARY = 1 << 17;

  /** A block that unpacks to more than {@link Limits#BLOCK_BYTES}. */
  static final class TooLarge extends IOException {}

  static Optional<Codec> named(String name) {
    return Stream.of(values()).filter(codec -> codec.label().equals(name)).findFirst();
  }

  static String labels() {
    return Stream.of(values()).map(Codec::label).collect(Collectors.joining(", "));
  }

  /** The name in a file's header. */
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Fails now, and not in a task, if this codec's native library cannot be loaded. */
  void requireLoaded() {
    try {
      if (this == SNAPPY) {
        Snappy.maxCompressedLength(1);
      } else if (this == ZSTANDARD) {
        com.github.luben.zstd.util.Native.load();
      }
    } catch (LinkageError | SnappyError e) {
      throw new TransientException(
          "The codec "
              + label()
              + " cannot be loaded ("
              + e
              + "). Its native library is unpacked into java.io.tmpdir, which must allow that.",
          e);
    }
  }

  void compress(byte[] rows, int length, ByteSink out) throws IOException {
    out.clear();
    switch (this) {
      case NULL -> out.write(rows, 0, length);
      case SNAPPY -> {
        out.extend(Snappy.maxCompressedLength(length));
        out.truncate(Snappy.compress(rows, 0, length, out.array(), 0));
        int at = out.extend(Integer.BYTES);
        ByteBuffer.wrap(out.array()).putInt(at, checksum(rows, length));
      }
      case DEFLATE -> {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try {
          pour(rows, length, new DeflaterOutputStream(streamTo(out), deflater, CHUNK));
        } finally {
          deflater.end();
        }
      }
      case BZIP2 -> pour(rows, length, new BZip2CompressorOutputStream(streamTo(out), 1));
      case XZ -> {
        LZMA2Options options = new LZMA2Options();
        options.setDictSize(XZ_DICTIONARY);
        pour(rows, length, new XZOutputStream(streamTo(out), options));
      }
      case ZSTANDARD ->
          pour(
              rows,
              length,
              new ZstdOutputStreamNoFinalizer(streamTo(out), RecyclingBufferPool.INSTANCE)
                  .setChecksum(true));
    }
  }

  void decompress(byte[] block, int length, ByteSink out) throws IOException {
    out.clear();
    InputStream in = new ByteArrayInputStream(block, 0, length);
    switch (this) {
      case NULL -> out.write(block, 0, length);
      case SNAPPY -> unsnap(block, length - Integer.BYTES, out);
      case DEFLATE -> {
        Inflater inflater = new Inflater(true);
        try {
          drain(new InflaterInputStream(in, inflater, CHUNK), out);
        } finally {
          inflater.end();
        }
      }
      case BZIP2 -> drain(new BZip2CompressorInputStream(in), out);
      case XZ -> drain(new XZInputStream(in), out);
      case ZSTANDARD ->
          drain(new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE), out);
    }
  }

  private static void unsnap(byte[] block, int length, ByteSink out) throws IOException {
    int size = length <= 0 ? -1 : Snappy.uncompressedLength(block, 0, length);
    if (size < 0 || size / SNAPPY_MAX_RATIO > length) {
      throw new IOException("its size is impossible");
    }
    if (size > Limits.BLOCK_BYTES) {
      throw new TooLarge();
    }
    out.extend(size);
    Snappy.uncompress(block, 0, length, out.array(), 0);
    if (checksum(out.array(), size) != ByteBuffer.wrap(block).getInt(length)) {
      throw new IOException("its checksum is wrong");
    }
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }

  private static void pour(byte[] rows, int length, OutputStream compressor) throws IOException {
    try (compressor) {
      compressor.write(rows, 0, length);
    }
  }

  private static void drain(InputStream decompressor, ByteSink out) throws IOException {
    try (decompressor) {
      for (int count = 0; count >= 0; ) {
        if (out.length() + CHUNK > Limits.BLOCK_BYTES) {
          throw new TooLarge();
        }
        int at = out.extend(CHUNK);
        count = decompressor.read(out.array(), at, CHUNK);
        out.truncate(at + Math.max(0, count));
      }
    }
  }

  private static OutputStream streamTo(ByteSink sink) {
    return new OutputStream() {
      @Override
      public void write(int value) {
        sink.writeByte(value);
      }

      @Override
      public void write(byte[] bytes, int start, int count) {
        sink.write(bytes, start, count);
      }
    };
  }
}
