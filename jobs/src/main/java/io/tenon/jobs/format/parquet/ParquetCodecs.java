package io.tenon.jobs.format.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/**
 * Parquet's codecs on libraries that Tenon brings, since Hadoop's need native code that a node may
 * lack.
 */
final class ParquetCodecs implements CompressionCodecFactory {
  private static final int ZSTD_LEVEL = 3;

  /** The codec that Avro calls {@code name}. */
  static CompressionCodecName named(String name) {
    return switch (name) {
      case "snappy" -> CompressionCodecName.SNAPPY;
      case "deflate" -> CompressionCodecName.GZIP;
      case "zstandard" -> CompressionCodecName.ZSTD;
      default -> CompressionCodecName.UNCOMPRESSED;
    };
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        return codec == CompressionCodecName.UNCOMPRESSED
            ? page
            : BytesInput.from(pack(codec, bytes(page)));
      }

      @Override
      public CompressionCodecName getCodecName() {
        return codec;
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        if (codec == CompressionCodecName.UNCOMPRESSED) {
          return page;
        }
        if (size < 0 || size > Runtime.getRuntime().maxMemory() / 2) {
          throw new IOException("a page claims " + size + " bytes");
        }
        byte[] unpacked = new byte[size];
        if (size > 0
            && unpack(codec, page.toInputStream().slice(Math.toIntExact(page.size())), unpacked)
                != size) {
          throw new IOException("a page does not have the size that it claims");
        }
        return BytesInput.from(unpacked);
      }

      @Override
      public void decompress(ByteBuffer page, int packedSize, ByteBuffer target, int size)
          throws IOException {
        target.put(bytes(decompress(BytesInput.from(page.slice().limit(packedSize)), size)));
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public void release() {}

  private static byte[] bytes(BytesInput page) throws IOException {
    byte[] all = new byte[Math.toIntExact(page.size())];
    new DataInputStream(page.toInputStream()).readFully(all);
    return all;
  }

  private static byte[] pack(CompressionCodecName codec, byte[] page) throws IOException {
    if (codec != CompressionCodecName.GZIP) {
      return codec == CompressionCodecName.SNAPPY
          ? Snappy.compress(page)
          : Zstd.compress(page, ZSTD_LEVEL);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(page);
    }
    return packed.toByteArray();
  }

  private static long unpack(CompressionCodecName codec, ByteBuffer page, byte[] target)
      throws IOException {
    byte[] bytes = page.array();
    int start = page.arrayOffset() + page.position();
    int length = page.remaining();
    InputStream in = new ByteArrayInputStream(bytes, start, length);
    return switch (codec) {
      // Snappy's native code writes as much as the page says, whatever the array can hold.
      case SNAPPY ->
          Snappy.uncompressedLength(bytes, start, length) == target.length
              ? Snappy.uncompress(bytes, start, length, target, 0)
              : -1;
      case ZSTD -> Zstd.decompressByteArray(target, 0, target.length, bytes, start, length);
      case GZIP -> drain(new GZIPInputStream(in), target);
      case BROTLI -> drain(new BrotliInputStream(in), target);
      case LZO -> drain(new LzoHadoopStreams().createInputStream(in), target);
      case LZ4 -> unpackOldLz4(page, target);
      default -> new Lz4Decompressor().decompress(bytes, start, length, target, 0, target.length);
    };
  }

  /** Under this name Java wrote Hadoop's frames, and C++ bare blocks. */
  private static long unpackOldLz4(ByteBuffer page, byte[] target) throws IOException {
    ByteBuffer frames = page.slice();
    int done = 0;
    try {
      while (frames.hasRemaining()) {
        for (int end = Math.addExact(done, frames.getInt()); done < end; ) {
          int length = frames.getInt();
          int start = frames.arrayOffset() + frames.position();
          frames.position(frames.position() + length);
          done +=
              new Lz4Decompressor()
                  .decompress(frames.array(), start, length, target, done, end - done);
        }
      }
    } catch (RuntimeException notFramed) {
      done = -1;
    }
    return done == target.length ? done : unpack(CompressionCodecName.LZ4_RAW, page, target);
  }

  private static long drain(InputStream decompressor, byte[] target) throws IOException {
    try (decompressor) {
      int size = decompressor.readNBytes(target, 0, target.length);
      return decompressor.read() < 0 ? size : -1;
    }
  }
}
