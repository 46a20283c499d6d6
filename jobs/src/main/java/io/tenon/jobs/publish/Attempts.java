package io.tenon.jobs.publish;

import static io.tenon.jobs.table.StoredJson.instant;
import static io.tenon.jobs.table.StoredJson.number;
import static io.tenon.jobs.table.StoredJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenon.jobs.table.StoredJson;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads and writes attempt records, whose fields {@code attempt.avsc} describes. */
final class Attempts {
  private static final int FORMAT_VERSION = 1;

  private Attempts() {}

  /** The record that a run keeps in its folder. Its modification time is the heartbeat. */
  static Path in(Path runFolder) {
    return new Path(runFolder, "attempt.json");
  }

  /** The record in {@code file}. A damaged one counts as none, since no data depends on it. */
  static Optional<Attempt> read(FileSystem fileSystem, Path file) throws IOException {
    try {
      return StoredJson.read(fileSystem, file, FORMAT_VERSION, Attempts::parse);
    } catch (StoredJson.Damaged e) {
      return Optional.empty();
    }
  }

  static byte[] bytes(Attempt attempt) throws IOException {
    Holder holder = attempt.holder();
    ObjectNode json =
        StoredJson.start(FORMAT_VERSION)
            .put("run_id", attempt.runId())
            .put("state", attempt.state().name().toLowerCase(Locale.ROOT));
    json.putObject("holder")
        .put("host", holder.host())
        .put("process_space", holder.processSpace())
        .put("pid", holder.pid())
        .put("process_start", holder.processStart())
        .put("container", holder.container());
    Instant finished = attempt.finishedAt();
    json.put("lease_millis", attempt.lease().toMillis())
        .put("started_at", attempt.startedAt().toString())
        .put("finished_at", finished == null ? null : finished.toString())
        .put("message", attempt.message());
    return StoredJson.bytes(json);
  }

  private static Attempt parse(JsonNode json) {
    JsonNode holder = json.required("holder");
    return new Attempt(
        text(json, "run_id"),
        Attempt.State.valueOf(text(json, "state").toUpperCase(Locale.ROOT)),
        new Holder(
            text(holder, "host"),
            text(holder, "process_space"),
            number(holder, "pid"),
            text(holder, "process_start"),
            text(holder, "container")),
        Duration.ofMillis(number(json, "lease_millis")),
        instant(json, "started_at"),
        json.required("finished_at").isNull() ? null : instant(json, "finished_at"),
        text(json, "message"));
  }
}
