package io.tenon.jobs.hbase;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/**
 * The output folder that a version was loaded for, as recorded on its HBase table.
 *
 * @param host tells apart the local folders of machines that share an HBase; otherwise empty
 */
record Owner(String host, Path output) {
  private static final String HOST = "tenon.host";
  private static final String OUTPUT = "tenon.output";

  static Owner of(Path output, boolean embedded) throws IOException {
    boolean shared = embedded || !"file".equals(output.toUri().getScheme());
    return new Owner(shared ? "" : InetAddress.getLocalHost().getHostName(), output);
  }

  /** Empty for a table that no load made. */
  static Optional<Owner> of(TableDescriptor table) {
    String host = Objects.requireNonNullElse(table.getValue(HOST), "");
    return Optional.ofNullable(table.getValue(OUTPUT))
        .map(output -> new Owner(host, new Path(output)));
  }

  TableDescriptorBuilder mark(TableDescriptorBuilder table) {
    return table.setValue(HOST, host).setValue(OUTPUT, output.toString());
  }

  /** Whether region servers can open files in the output's folder. */
  boolean isReadableByHBase() {
    return host.isEmpty();
  }

  /** Whether both lie in one folder, as the days of a step do. */
  boolean isBeside(Owner other) {
    return host.equals(other.host) && Objects.equals(output.getParent(), other.output.getParent());
  }
}
