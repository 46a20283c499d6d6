package io.tenon.sandbox;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A sandbox's block of ports. Blocks lie below the range from which the system serves outgoing
 * connections. A sandbox keeps its block across restarts, because Oozie's jobs record addresses.
 */
record Ports(int first) {
  static final String HOST = "127.0.0.1";

  private static final int LOWEST = 20_000;
  private static final int BLOCK = 20;
  private static final int BLOCKS = 600;

  /** The first port is held while servers start, so that no other sandbox picks the same block. */
  private static final List<String> NAMES =
      List.of(
          "claim",
          "oozie",
          "nameNode",
          "resourceManager",
          "zooKeeper",
          "yarnWeb",
          "historyWeb",
          "nodeWeb",
          "dataNode",
          "scheduler",
          "tracker",
          "yarnAdmin",
          "node",
          "localizer",
          "shuffle",
          "history",
          "historyAdmin",
          "mail");

  /** A free block, which nobody else takes until this is closed. */
  record Claim(Ports ports, ServerSocket socket) implements Closeable {
    @Override
    public void close() throws IOException {
      socket.close();
    }
  }

  static Optional<Ports> saved(Path file) throws IOException {
    return Files.exists(file)
        ? Optional.of(Files.readString(file).strip())
            .filter(text -> text.matches("\\d{5}"))
            .map(text -> new Ports(Integer.parseInt(text)))
        : Optional.empty();
  }

  /** Claims the block saved in the file if it is free, or else the next free one, and saves it. */
  static Claim claim(Path file) throws IOException {
    int wanted = saved(file).map(ports -> (ports.first - LOWEST) / BLOCK).orElse(file.hashCode());
    for (long step = 0; step < BLOCKS; step++) {
      Ports ports = new Ports(LOWEST + BLOCK * Math.floorMod(wanted + step, BLOCKS));
      Optional<ServerSocket> claim = listen(ports.first);
      if (claim.isPresent()) {
        if (ports.restAreFree()) {
          Files.writeString(file, ports.first + "\n");
          return new Claim(ports, claim.get());
        }
        claim.get().close();
      }
    }
    throw new IOException("no " + BLOCK + " ports in a row are free from " + LOWEST + " up");
  }

  int of(String name) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException("no port is named " + name);
    }
    return first + NAMES.indexOf(name);
  }

  String address(String name) {
    return HOST + ":" + of(name);
  }

  /** Each port as {@code port.NAME}, for the configuration templates. */
  Map<String, String> placeholders() {
    Map<String, String> values = new LinkedHashMap<>();
    NAMES.forEach(name -> values.put("port." + name, Integer.toString(of(name))));
    return values;
  }

  private boolean restAreFree() throws IOException {
    for (int port = first + 1; port < first + NAMES.size(); port++) {
      Optional<ServerSocket> probe = listen(port);
      if (probe.isEmpty()) {
        return false;
      }
      probe.get().close();
    }
    return true;
  }

  private static Optional<ServerSocket> listen(int port) throws IOException {
    ServerSocket socket = new ServerSocket();
    try {
      socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port));
      return Optional.of(socket);
    } catch (BindException taken) {
      socket.close();
      return Optional.empty();
    }
  }
}
