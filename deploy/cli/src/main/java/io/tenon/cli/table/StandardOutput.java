package io.tenon.cli.table;

import io.tenon.jobs.error.RunFailedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Standard output that tells a reader who has left, such as {@code head}, from a full disk. */
final class StandardOutput extends OutputStream {
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private @Nullable IOException failure;

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    try {
      if (failure == null) {
        out.write(bytes, start, length);
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  boolean hasFailed() {
    return failure != null;
  }

  void requireWritten() {
    if (failure != null && !String.valueOf(failure.getMessage()).contains("Broken pipe")) {
      throw new RunFailedException(
          "Cannot write to standard output: " + failure.getMessage(), failure);
    }
  }
}
