package io.tenon.cli.table;

import io.tenon.cli.cluster.Cluster;
import io.tenon.cli.cluster.ClusterOption;
import io.tenon.jobs.fs.LocalFiles;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The file system on which a command's PATH lies. */
final class Storage {
  private Storage() {}

  /** That of the cluster, or else this machine's. */
  static Configuration of(ClusterOption option) throws IOException {
    Optional<Cluster> cluster = option.open();
    Configuration configuration =
        cluster.isPresent() ? cluster.get().configuration() : new Configuration();
    LocalFiles.install(configuration);
    return configuration;
  }
}
