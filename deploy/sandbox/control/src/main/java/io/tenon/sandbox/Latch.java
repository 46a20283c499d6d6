package io.tenon.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A lock on a file, which the system releases when its process ends, however it ends. Such locks
 * belong to the process, so one JVM must not ask twice for the same file.
 */
final class Latch implements Closeable {
  private final FileChannel channel;

  private Latch(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    channel = FileChannel.open(file, CREATE, READ, WRITE);
  }

  static Latch exclusive(Path file) throws IOException {
    Latch latch = new Latch(file);
    latch.channel.lock();
    return latch;
  }

  static Latch shared(Path file) throws IOException {
    Latch latch = new Latch(file);
    latch.channel.lock(0, Long.MAX_VALUE, true);
    return latch;
  }

  static Optional<Latch> tryExclusive(Path file) throws IOException {
    Latch latch = new Latch(file);
    if (latch.channel.tryLock() != null) {
      return Optional.of(latch);
    }
    latch.close();
    return Optional.empty();
  }

  /** Asks with a shared lock, so that two processes which ask at once do not see each other. */
  static boolean isHeldExclusively(Path file) throws IOException {
    if (!Files.exists(file)) {
      return false;
    }
    try (Latch latch = new Latch(file)) {
      return latch.channel.tryLock(0, Long.MAX_VALUE, true) == null;
    }
  }

  /** Work that is done under a lock. */
  interface Work<T> {
    T run() throws IOException;
  }

  static <T> T holding(Path file, Work<T> work) throws IOException {
    Latch latch = exclusive(file);
    try (latch) {
      return work.run();
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
