package io.tenon.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TransientException;
import io.tenon.jobs.job.Desk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskFailuresTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void runningOutOfMemoryIsKnownByItsKindAndNotByItsWords() throws IOException {
    assertThat(reported("a", new OutOfMemoryError()).fatalCause().orElseThrow().toException())
        .isInstanceOf(TaskOutOfMemoryException.class);
    assertThat(
            reported("b", new RunFailedException(TaskOutOfMemoryException.MESSAGE))
                .fatalCause()
                .orElseThrow()
                .toException())
        .isExactlyInstanceOf(RunFailedException.class);
  }

  @Test
  void aFailureThatARetryMightMendIsNotFatal() throws IOException {
    StageFolder stage = reported("a", new IOException("lost a disk"));

    assertThat(stage.fatalCause()).isEmpty();
    assertThat(stage.otherCause().orElseThrow().message()).contains("lost a disk");
  }

  @Test
  void aServerThatIsLateOnceIsAskedAgain() throws IOException {
    StageFolder stage =
        reported("a", new TransientException("HBase did not answer", new TimeoutException()));

    assertThat(stage.fatalCause()).isEmpty();
    assertThat(stage.otherCause().orElseThrow().message()).isEqualTo("HBase did not answer");
  }

  private StageFolder reported(String name, Throwable failure) throws IOException {
    Configuration configuration = new Desk().configuration;
    StageFolder stage =
        new StageFolder(
            configuration, new Path(Files.createDirectory(folder.resolve(name)).toUri()));
    stage.fail(
        new TaskAttemptID("job", 1, TaskType.MAP, 0, 0),
        TaskFailures.classify(configuration, failure));
    return stage;
  }
}
