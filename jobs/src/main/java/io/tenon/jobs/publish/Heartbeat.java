package io.tenon.jobs.publish;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Shows, for as long as it is open, that an attempt of this process is alive. */
final class Heartbeat implements AutoCloseable {
  private static final int BEATS_A_LEASE = 10;
  private static final Set<String> BEATING = ConcurrentHashMap.newKeySet();
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final String runId;
  private final ScheduledFuture<?> beats;

  Heartbeat(FileSystem fileSystem, Path runFolder, Attempt attempt) {
    runId = attempt.runId();
    BEATING.add(runId);
    long period = Math.max(1, attempt.lease().toMillis() / BEATS_A_LEASE);
    beats =
        TIMER.scheduleWithFixedDelay(
            () -> touch(fileSystem, Attempts.in(runFolder)), period, period, TimeUnit.MILLISECONDS);
  }

  /** Whether a run of this process is still going. */
  static boolean isBeating(String runId) {
    return BEATING.contains(runId);
  }

  @Override
  public void close() {
    beats.cancel(false);
    BEATING.remove(runId);
  }

  private static void touch(FileSystem fileSystem, Path record) {
    try {
      fileSystem.setTimes(record, System.currentTimeMillis(), -1);
    } catch (IOException | RuntimeException expected) {
      // The lock is not held yet, or a beat was missed. A run that loses its lock cannot publish.
    }
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread thread = new Thread(work, "tenon-heartbeat");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
