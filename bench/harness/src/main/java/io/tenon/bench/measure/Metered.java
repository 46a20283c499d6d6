package io.tenon.bench.measure;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.Optional;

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

  /** Waits for the process to succeed, and adds what a server did for it. */
  public Usage finish(Optional<ServerMeter> server) throws IOException, InterruptedException {
    double peak = 0;
    while (!process.waitFor(POLL_MILLISECONDS, MILLISECONDS)) {
      peak = Math.max(peak, Proc.peakMegabytes(process.toHandle()));
      server.ifPresent(ServerMeter::sample);
    }
    double wall = wallSeconds();
    if (process.exitValue() != 0) {
      throw new IOException(
          "exit " + process.exitValue() + "; see " + command.redirectError().file());
    }
    Usage own =
        new Usage(Proc.childrenSeconds(ProcessHandle.current()) - earlierChildren, wall, peak);
    return server.isPresent() ? server.get().addTo(own) : own;
  }

  private double wallSeconds() {
    return (double) (System.nanoTime() - started) / 1e9;
  }
}
