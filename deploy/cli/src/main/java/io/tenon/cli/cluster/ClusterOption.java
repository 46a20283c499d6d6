package io.tenon.cli.cluster;

import io.tenon.cli.sandbox.SandboxCommand;
import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --cluster} flag. */
public final class ClusterOption {
  @Option(
      names = "--cluster",
      paramLabel = "sandbox|FILE",
      description = "The sandbox, which is started if need be, or the cluster that FILE describes.")
  private @Nullable String name;

  public boolean isGiven() {
    return name != null;
  }

  /** The named cluster, or nothing for a local run. The sandbox is running when this returns. */
  public Optional<Cluster> open() throws IOException {
    if (name == null) {
      return Optional.empty();
    }
    return Optional.of(
        name.equals("sandbox")
            ? Cluster.of(SandboxCommand.started())
            : ClusterFile.read(Path.of(name), System.getenv()));
  }

  /** As {@link #open}, for a command that cannot run locally. */
  public Cluster required() throws IOException {
    return open()
        .orElseThrow(
            () -> new WrongCallException("Name a cluster: --cluster sandbox, or --cluster FILE."));
  }
}
