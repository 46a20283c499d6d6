package io.tenon.jobs.format;

import java.io.IOException;

/** Hears now and then that a reader is alive, and how far it has come. */
public interface ReadProgress {
  ReadProgress UNHEARD = bytes -> {};

  /** Takes how many of a file's stored bytes have been passed since the last call. */
  void advance(long bytes) throws IOException;
}
