package io.tenon.jobs.job;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.fs.Pause;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.RowWriter;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Copies ids, and rejects every tenth. A task's first attempt throws at one id and stalls at
 * another. This class alone is added to Tenon's jar in the tasks.
 */
record StumblingMapper(Channel rows, Channel rejects, long failAt, long stallAt)
    implements RowMapper {
  static final String LATER_ATTEMPTS = "later-attempts";

  @Override
  public RowConsumer open(Task task) {
    boolean first = task.configuration().get(MRJobConfig.TASK_ATTEMPT_ID).endsWith("_0");
    task.count(LATER_ATTEMPTS, first ? 0 : 1);
    RowWriter kept = task.writer(rows);
    RowWriter rejected = task.writer(rejects);
    return row -> {
      long id = (Long) row.value(0);
      if (first && id == failAt) {
        throw new IOException("The disk is gone");
      }
      if (first && id == stallAt) {
        Pause pause = new Pause(Duration.ofMinutes(10));
        while (pause.again()) {
          task.progress();
        }
      }
      (id % 10 == 0 ? rejected : kept).write(row.array(), row.start(), row.length());
    };
  }
}
