package io.tenon.jobs.ingest;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.table.SchemaText;
import io.tenon.jobs.table.WorkArea;
import java.io.IOException;
import java.io.InputStream;

/** Keeps one task's bad rows, and hands the first few to the driver for its message. */
final class RejectWriter {
  private static final int NOTED = 3;

  private final Task task;
  private final RowWriter out;
  private long count;

  RejectWriter(Task task, Channel channel) {
    this.task = task;
    out = task.writer(channel);
  }

  static Channel channel() throws IOException {
    try (InputStream schema =
        RejectWriter.class.getResourceAsStream("/io/tenon/schemas/reject.avsc")) {
      return Channel.beside(
          WorkArea.REJECTS, SchemaText.parse(requireNonNull(schema).readAllBytes(), "reject.avsc"));
    }
  }

  void write(Reject reject, String text) throws IOException {
    ByteSink row = out.buffer();
    row.writeText(reject.file());
    row.writeLong(reject.line());
    row.writeLong(reject.column().isEmpty() ? 0 : 1);
    if (!reject.column().isEmpty()) {
      row.writeText(reject.column());
    }
    row.writeText(text);
    row.writeText(reject.reason());
    out.endRow();
    if (++count <= NOTED) {
      task.note(reject);
    }
  }

  long count() {
    return count;
  }
}
