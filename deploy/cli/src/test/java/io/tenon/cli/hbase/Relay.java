package io.tenon.cli.hbase;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/**
 * A second port for a server on this machine. Hadoop keeps tokens by address, so it needs its own.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

  private interface Work {
    void run() throws IOException;
  }

  Relay(int target) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
            inBackground(() -> pass(client, server));
            inBackground(() -> pass(server, client));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private static void pass(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException expected) {
                // The other end, or the relay, has closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
