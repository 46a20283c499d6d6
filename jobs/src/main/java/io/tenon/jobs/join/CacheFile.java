package io.tenon.jobs.join;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.ByteSink;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * The content of the file that a join sends through the DistributedCache, and how tasks load it.
 */
final class CacheFile {
  private static final int CHUNK_BYTES = 1 << 18;

  // Mappers that run in one JVM share what the first of them loaded.
  private static String loadedPath = "";
  private static WeakReference<KeySet> loaded = new WeakReference<>(null);

  private final List<byte[]> chunks = new ArrayList<>();
  private final ByteSink last = new ByteSink();
  private final boolean bloom;
  private int entries;
  private long bytes;

  /** An empty file for {@link CachedRows}. */
  CacheFile() {
    bloom = false;
  }

  /** The file of a {@link BloomFilter}. */
  CacheFile(byte[] words) {
    bloom = true;
    chunks.add(words);
    bytes = words.length;
  }

  void add(ByteSink key, ByteSink row) {
    CachedRows.append(last, key, row);
    entries++;
    if (last.length() >= CHUNK_BYTES) {
      chunks.add(last.toByteArray());
      bytes += last.length();
      last.clear();
    }
  }

  boolean isBloom() {
    return bloom;
  }

  int entries() {
    return entries;
  }

  /** What it will take in a mapper. */
  long memory() {
    return bytes + last.length() + (long) entries * CachedRows.BYTES_PER_ENTRY;
  }

  /** Writes it into the run's scratch folder, and lets go of its memory. */
  Path ship(Engine engine) throws IOException {
    Path path = engine.scratchPath("cache");
    try (OutputStream out = engine.files().create(path)) {
      if (!bloom) {
        out.write(
            ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(entries)
                .array());
      }
      for (byte[] chunk : chunks) {
        out.write(chunk);
      }
      out.write(last.array(), 0, last.length());
    }
    chunks.clear();
    return path;
  }

  static synchronized <T extends KeySet> T load(Task task, Class<T> type, Function<byte[], T> index)
      throws IOException {
    File file = task.cachedFile();
    KeySet content = file.getAbsolutePath().equals(loadedPath) ? loaded.get() : null;
    if (content == null) {
      byte[] bytes = new byte[Math.toIntExact(file.length())];
      try (DataInputStream in = new DataInputStream(Files.newInputStream(file.toPath()))) {
        // In pieces, because one large read would take as much native memory again.
        for (int at = 0; at < bytes.length; at += CHUNK_BYTES) {
          in.readFully(bytes, at, Math.min(CHUNK_BYTES, bytes.length - at));
        }
      }
      content = index.apply(bytes);
      loadedPath = file.getAbsolutePath();
      loaded = new WeakReference<>(content);
    }
    return type.cast(content);
  }
}
