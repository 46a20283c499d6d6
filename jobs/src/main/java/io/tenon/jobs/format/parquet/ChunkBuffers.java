package io.tenon.jobs.format.parquet;

import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.parquet.bytes.ByteBufferAllocator;

/**
 * The memory into which row groups are read, used again from one to the next. A row group lives too
 * long for the young generation, so new memory for each would cost a full collection every few.
 */
final class ChunkBuffers implements ByteBufferAllocator {
  static final int BYTES = 256 << 10;

  private static final Deque<SoftReference<byte[]>> FREE = new ConcurrentLinkedDeque<>();

  @Override
  public ByteBuffer allocate(int size) {
    for (SoftReference<byte[]> free; size == BYTES && (free = FREE.poll()) != null; ) {
      byte[] bytes = free.get();
      if (bytes != null) {
        return ByteBuffer.wrap(bytes);
      }
    }
    return ByteBuffer.allocate(size);
  }

  @Override
  public void release(ByteBuffer buffer) {
    if (buffer.capacity() == BYTES && buffer.arrayOffset() == 0) {
      FREE.push(new SoftReference<>(buffer.array()));
    }
  }

  @Override
  public boolean isDirect() {
    return false;
  }
}
