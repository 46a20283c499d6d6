package io.tenon.jobs.job;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Stage;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.fs.Pause;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.table.RowCounts;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Copies a table with a real MapReduce stage, which can be told to stop at a row. */
@Command(name = "copy")
final class CopyJob implements TableJob {
  @Mixin OutputOptions output = new OutputOptions();

  @Input(Input.Form.TABLE)
  @Option(names = "--in", required = true)
  String in;

  @Unrecorded
  @Option(names = "--hang-at", description = "The id at which to make the file --signal, and hang.")
  Long hangAt;

  @Unrecorded
  @Option(names = "--signal")
  String signal;

  @Override
  public OutputOptions output() {
    return output;
  }

  @Override
  public Optional<Schema> check(InputSchemas inputs) throws IOException {
    return Optional.of(inputs.of("in"));
  }

  @Override
  public Plan plan(JobContext context) throws IOException {
    Table table = context.table("in");
    return new Plan() {
      @Override
      public Schema schema() {
        return table.schema();
      }

      @Override
      public List<String> explain() {
        return List.of("Copy " + in);
      }

      @Override
      public Outcome run(Engine engine) throws IOException {
        Channel rows = Channel.result(table.schema());
        StageResult result =
            engine.run(new Stage("copy").read(table, new Copier(rows, hangAt, signal)));
        return new Outcome(
            result.files(rows),
            new RowCounts(result.rowsRead(0), result.rows(rows), 0, 0, 0),
            null);
      }
    };
  }

  private record Copier(Channel channel, Long hangAt, String signal) implements RowMapper {
    @Override
    public RowConsumer open(Task task) {
      RowWriter writer = task.writer(channel);
      return row -> {
        if (hangAt != null && hangAt.equals(row.value(0))) {
          Files.createFile(Path.of(signal));
          Pause pause = new Pause(Duration.ofMinutes(2));
          while (pause.again()) {
            task.progress();
          }
        }
        writer.write(row.array(), row.start(), row.length());
      };
    }
  }
}
