package io.tenon.bench.measure;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The work of a server from now on, with that of the processes that it starts: YARN's containers.
 */
public final class ServerMeter {
  private static final long POLL_MILLISECONDS = 100;

  private final ProcessHandle server;
  private final double earlierOwn;
  private final double earlierChildren;
  private final Map<ProcessHandle, Double> lastSeen = new HashMap<>();
  private double peak;

  public ServerMeter(ProcessHandle server) {
    this.server = server;
    earlierOwn = Proc.ownSeconds(server);
    earlierChildren = Proc.childrenSeconds(server);
  }

  /** Says whether the server has a process running. */
  boolean sample() {
    List<ProcessHandle> running = server.descendants().toList();
    for (ProcessHandle process : running) {
      lastSeen.merge(process, Proc.ownSeconds(process), Math::max);
      peak = Math.max(peak, Proc.peakMegabytes(process));
    }
    return !running.isEmpty();
  }

  /** Waits for the last container, since a job's master outlives its client. */
  Usage addTo(Usage client) throws InterruptedException {
    double own = Proc.ownSeconds(server) - earlierOwn;
    while (sample()) {
      Thread.sleep(POLL_MILLISECONDS);
    }
    // Each falls short in its own way: samples miss a container's last moment, and the server's
    // books miss a container that was killed together with its shell.
    double containers =
        Math.max(
            lastSeen.values().stream().mapToDouble(Double::doubleValue).sum(),
            Proc.childrenSeconds(server) - earlierChildren);
    return new Usage(
        client.cpuSeconds() + own + containers,
        client.wallSeconds(),
        Math.max(client.peakMegabytes(), peak));
  }
}
