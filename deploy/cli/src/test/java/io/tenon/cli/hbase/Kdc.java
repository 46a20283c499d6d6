package io.tenon.cli.hbase;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** Apache Kerby's key distribution centre, on the loopback address. */
final class Kdc implements AutoCloseable {
  static final String REALM = "TENON.TEST";

  private final SimpleKdcServer server = new SimpleKdcServer();
  private final Path folder;

  Kdc(Path folder) throws IOException, KrbException {
    this.folder = Files.createDirectories(folder);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setKdcTcpPort(free.getLocalPort());
    }
    server.setKdcHost("127.0.0.1");
    server.setKdcRealm(REALM);
    server.setAllowUdp(false);
    server.setWorkDir(folder.toFile());
    server.init();
    server.start();
  }

  /** The realm's {@code krb5.conf}. */
  Path configuration() {
    return folder.resolve("krb5.conf");
  }

  /** Adds principals, and writes their keys to a keytab. */
  void add(Path keytab, String... names) throws KrbException {
    for (String name : names) {
      server.createPrincipal(name + "@" + REALM);
      server.exportPrincipal(name + "@" + REALM, keytab.toFile());
    }
  }

  /** Does what {@code kinit -kt} does, and gives the ticket cache. */
  Path logIn(Path keytab, String name) throws KrbException {
    Path cache = folder.resolve(name.replace('/', '-') + ".tickets");
    KrbClient client = server.getKrbClient();
    client.storeTicket(client.requestTgt(name + "@" + REALM, keytab.toFile()), cache.toFile());
    return cache;
  }

  @Override
  public void close() throws KrbException {
    server.stop();
  }
}
