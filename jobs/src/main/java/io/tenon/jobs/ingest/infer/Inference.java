package io.tenon.jobs.ingest.infer;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.ingest.source.EscapeSigns;
import io.tenon.jobs.ingest.source.FileHead;
import io.tenon.jobs.ingest.source.Reading;
import io.tenon.jobs.ingest.source.TextInput;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.table.TableFile;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** Drafts the schema of text files from all their rows. */
public final class Inference {
  /** Up to this much input, reading it here is quicker than starting a stage. */
  private static final long MOST_BYTES_IN_DRIVER = 8L << 20;

  private Inference() {}

  /** Reads the files in this JVM. */
  public static Schema draft(
      List<TableFile> files, Reading reading, Configuration configuration, Consumer<String> notes)
      throws IOException {
    List<Segment> segments =
        FileHead.withContent(files, reading).stream().map(Segment::whole).toList();
    return conclude(
        Observation.of(segments, reading, configuration, ReadProgress.UNHEARD),
        files,
        reading,
        notes);
  }

  /** Reads the files in a stage, unless they are small. */
  public static Schema draft(TextInput input, Engine engine) throws IOException {
    Reading reading = input.reading();
    if (input.cuts().isEmpty()
        && input.files().stream().mapToLong(TableFile::bytes).sum() <= MOST_BYTES_IN_DRIVER) {
      return draft(input.files(), reading, engine.configuration(), engine.messages()::say);
    }
    Observation all = new Observation();
    engine
        .run(input.stage("infer types", new Observer(reading)))
        .notes(Observation.class)
        .forEach(all::merge);
    return conclude(all, input.files(), reading, engine.messages()::say);
  }

  private record Observer(Reading reading) implements TextInput.SegmentMapper {
    @Override
    public void map(List<Segment> segments, Task task) throws IOException {
      task.note(Observation.of(segments, reading, task.configuration(), task));
    }
  }

  private static Schema conclude(
      Observation seen, List<TableFile> files, Reading reading, Consumer<String> notes) {
    EscapeSigns.refuse(seen.escapes);
    if (!seen.headerLikeData.isEmpty()) {
      throw new RunFailedException(seen.headerLikeData);
    }
    if (seen.layouts.isEmpty() && seen.objects.members.isEmpty()) {
      throw new RunFailedException(
          seen.badJson.isEmpty()
              ? Locations.show(files.get(0).path())
                  + " is empty: it has no header or row to draft a schema from. Give --schema."
              : seen.badJson);
    }
    seen.notes.stream().findFirst().ifPresent(notes);
    TypeChoice choice = new TypeChoice(reading.spelling().zone() != null, notes);
    if (reading.json()) {
      return choice.record(seen.objects);
    }
    MergedColumns columns = new MergedColumns(seen.layouts, reading.hasHeader());
    if (columns.headers().size() == 1) {
      notes.accept("The input was read as one column. If it has more, give its --delimiter.");
    }
    return choice.record(columns.headers(), columns.evidence());
  }
}
