package io.tenon.jobs.job;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The HBase that jobs use. */
public interface HBaseSite {
  /** Whichever HBase the configuration and {@code hbase-site.xml} name. */
  HBaseSite CONFIGURED = configuration -> {};

  /** Adds the settings with which clients reach this HBase, starting it first if it is ours. */
  void prepare(Configuration configuration) throws IOException;

  /**
   * Whether this is the HBase with cluster id {@code instance} and has {@code table}, if that can
   * be told without starting a server. Empty means: ask the server.
   */
  default Optional<Boolean> holds(Configuration configuration, String instance, String table)
      throws IOException {
    return Optional.empty();
  }
}
