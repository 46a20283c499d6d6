package io.tenon.jobs.ingest.value;

import io.tenon.jobs.row.ByteSink;

/** Turns characters into the Avro bytes of one type's value, other than null. */
interface ValueWriter {
  /** A refusal's reason continues a sentence that starts with the quoted text. */
  void write(char[] text, int start, int end, ByteSink out) throws BadValueException;
}
