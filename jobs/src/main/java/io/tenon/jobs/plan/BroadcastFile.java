package io.tenon.jobs.plan;

import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The content of a broadcast, as the driver gathers it: entries of a {@link KeyTable}, or the bits
 * of a filter.
 */
final class BroadcastFile {
  /** In pieces, so that growing never needs twice the memory. */
  private static final int CHUNK_BYTES = 1 << 18;

  private final List<byte[]> chunks = new ArrayList<>();
  private final ByteSink last = new ByteSink();
  private final boolean hasEntries;
  private int entries;
  private long bytes;

  BroadcastFile() {
    hasEntries = true;
  }

  BroadcastFile(byte[] filter) {
    hasEntries = false;
    chunks.add(filter);
    bytes = filter.length;
  }

  void add(byte[] key, int start, int length, ByteSink value) {
    KeyTable.appendEntry(last, key, start, length, value.array(), value.length());
    entries++;
    if (last.length() >= CHUNK_BYTES) {
      chunks.add(last.toByteArray());
      bytes += last.length();
      last.clear();
    }
  }

  boolean hasEntries() {
    return hasEntries;
  }

  /** What it will take in a task. */
  long memory() {
    return bytes + last.length() + (long) entries * KeyTable.SLOT_BYTES_PER_ENTRY;
  }

  /** Writes it, and lets go of its memory. */
  void drainTo(OutputStream out) throws IOException {
    if (hasEntries) {
      byte[] header = new byte[KeyTable.HEADER];
      Words.putIntLittleEndian(header, 0, entries);
      out.write(header);
    }
    for (byte[] chunk : chunks) {
      out.write(chunk);
    }
    out.write(last.array(), 0, last.length());
    chunks.clear();
  }
}
