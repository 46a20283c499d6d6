package io.tenon.bench.measure;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Adds a server's work to its client's, with that of the processes it starts: YARN's containers.
 */
public final class ServerMeter {
  private static final long POLL_MILLISECONDS = 100;

  /** A client's work. */
  public interface Client {
    Usage run() throws IOException, InterruptedException;
  }

  private final ProcessHandle server;
  private final Map<ProcessHandle, Double> lastSeen = new HashMap<>();
  private double peak;

  private ServerMeter(ProcessHandle server) {
    this.server = server;
  }

  public static Usage measure(ProcessHandle server, Client client)
      throws IOException, InterruptedException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try {
      return new ServerMeter(server).measure(client, timer);
    } finally {
      timer.shutdownNow();
    }
  }

  private Usage measure(Client client, ScheduledExecutorService timer)
      throws IOException, InterruptedException {
    double earlierOwn = Proc.ownSeconds(server);
    double earlierChildren = Proc.childrenSeconds(server);
    Future<?> sampling =
        timer.scheduleWithFixedDelay(this::sample, 0, POLL_MILLISECONDS, MILLISECONDS);
    Usage used = client.run();
    double own = Proc.ownSeconds(server) - earlierOwn;
    if (!sampling.cancel(false)) {
      throw new IOException("the server's processes could not be sampled");
    }
    // A job's master outlives its client.
    while (sample()) {
      Thread.sleep(POLL_MILLISECONDS);
    }
    return total(used, own, Proc.childrenSeconds(server) - earlierChildren);
  }

  /** Says whether the server has a process running. */
  private synchronized boolean sample() {
    List<ProcessHandle> running = server.descendants().toList();
    for (ProcessHandle process : running) {
      lastSeen.merge(process, Proc.ownSeconds(process), Math::max);
      peak = Math.max(peak, Proc.peakMegabytes(process));
    }
    return !running.isEmpty();
  }

  private synchronized Usage total(Usage client, double own, double booked) {
    // Each falls short in its own way: samples miss a container's last moment, and the server's
    // books miss a container that was killed together with its shell.
    double containers =
        Math.max(lastSeen.values().stream().mapToDouble(Double::doubleValue).sum(), booked);
    return new Usage(
        client.cpuSeconds() + own + containers,
        client.wallSeconds(),
        Math.max(client.peakMegabytes(), peak));
  }
}
