package io.tenon.jobs.format;

import io.tenon.jobs.fs.FileFailure;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.table.TableFile;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Unpacks a text file's bytes, as the end of its name says. */
public final class PackedText {
  private static final Pattern PACKED = Pattern.compile("\\.(gz|gzip|bz2|xz|zst|deflate|snappy)$");
  private static final int BUFFER = 1 << 16;

  private PackedText() {}

  public static boolean isCompressed(TableFile file) {
    return !packing(file).isEmpty();
  }

  /** The file's name in lower case, without the ending that names its compression. */
  public static String unpackedName(TableFile file) {
    return PACKED.matcher(lowerName(file)).replaceFirst("");
  }

  /** The content of the bytes from {@code start} up to {@code end}. */
  public static InputStream open(TableFile file, long start, long end, Configuration configuration)
      throws IOException {
    return open(file, start, end, configuration, ReadProgress.UNHEARD);
  }

  /** The same, telling {@code progress} of each piece that is read. */
  public static InputStream open(
      TableFile file, long start, long end, Configuration configuration, ReadProgress progress)
      throws IOException {
    FSDataInputStream stored;
    try {
      stored = file.path().getFileSystem(configuration).open(file.path(), BUFFER);
    } catch (IOException e) {
      throw ofFileSystem(file, e);
    }
    InputStream named =
        new ProxyInputStream(stored) {
          @Override
          protected void afterRead(int count) throws IOException {
            progress.advance(Math.max(0, count));
          }

          @Override
          protected void handleIOException(IOException e) throws IOException {
            throw ofFileSystem(file, e);
          }
        };
    try {
      if (start > 0) {
        stored.seek(start);
      }
      return unpack(named, file, end - start, configuration);
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }

  /** Marks a failure, which would otherwise pass for damage once a codec has thrown it on. */
  private static IOException ofFileSystem(TableFile file, IOException failure) {
    return !isCompressed(file)
            || failure instanceof FileFailure
            || failure instanceof FileNotFoundException
        ? failure
        : new FileFailure("read " + Locations.show(file.path()), failure);
  }

  static InputStream unpack(
      InputStream stored, TableFile file, long length, Configuration configuration)
      throws IOException {
    InputStream in =
        new BufferedInputStream(
            BoundedInputStream.builder().setInputStream(stored).setMaxCount(length).get(), BUFFER);
    return switch (packing(file)) {
      case "gz", "gzip" ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case "bz2" -> new BZip2CompressorInputStream(in, true);
      case "xz" ->
          XZCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case "zst" -> new ZstdCompressorInputStream(CutArchives.lastByteAlone(in, length));
      case "deflate" ->
          ReflectionUtils.newInstance(DefaultCodec.class, configuration).createInputStream(in);
      case "snappy" ->
          ReflectionUtils.newInstance(SnappyCodec.class, configuration)
              .createInputStream(CutArchives.failingInsideBlocks(in));
      default -> in;
    };
  }

  private static String packing(TableFile file) {
    Matcher ending = PACKED.matcher(lowerName(file));
    return ending.find() ? ending.group(1) : "";
  }

  private static String lowerName(TableFile file) {
    return file.path().getName().toLowerCase(Locale.ROOT);
  }
}
