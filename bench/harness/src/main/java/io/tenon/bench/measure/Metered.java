package io.tenon.bench.measure;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;

/**
 * A contender's process. Only one may run at a time, since its end is read from this JVM's books.
 */
public final class Metered {
  private static final long POLL_MILLISECONDS = 100;

  private final double earlierChildren = Proc.childrenSeconds(ProcessHandle.current());
  private final long started = System.nanoTime();
  private final ProcessBuilder command;
  private final Process process;

  public Metered(ProcessBuilder command) throws IOException {
    this.command = command;
    process = command.start();
  }

  public Process process() {
    return process;
  }

  public Usage soFar() {
    ProcessHandle running = process.toHandle();
    return new Usage(
        Proc.ownSeconds(running) + Proc.childrenSeconds(running),
        wallSeconds(),
        Proc.peakMegabytes(running));
  }

  /** Waits for the process to succeed. */
  public Usage finish() throws IOException, InterruptedException {
    double peak = 0;
    while (!process.waitFor(POLL_MILLISECONDS, MILLISECONDS)) {
      peak = Math.max(peak, Proc.peakMegabytes(process.toHandle()));
    }
    double wall = wallSeconds();
    if (process.exitValue() != 0) {
      throw new IOException(
          "exit " + process.exitValue() + "; see " + command.redirectError().file());
    }
    return new Usage(Proc.childrenSeconds(ProcessHandle.current()) - earlierChildren, wall, peak);
  }

  private double wallSeconds() {
    return (double) (System.nanoTime() - started) / 1e9;
  }
}
