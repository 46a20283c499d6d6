package io.tenon.sandbox.oozie;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.subethamail.smtp.helper.SimpleMessageListener;
import org.subethamail.smtp.server.SMTPServer;

/** A mail server that keeps each message as a file, so that trying a pipeline mails nobody. */
final class Mailbox implements SimpleMessageListener {
  private final Path folder;

  private Mailbox(Path folder) {
    this.folder = folder;
  }

  static void open(Path folder, int port) throws IOException {
    SMTPServer.port(port)
        .bindAddress(InetAddress.getLoopbackAddress())
        .hostName("localhost")
        .simpleMessageListener(new Mailbox(Files.createDirectories(folder)))
        .build()
        .start();
  }

  @Override
  public boolean accept(String from, String recipient) {
    return true;
  }

  @Override
  public void deliver(String from, String recipient, InputStream message) throws IOException {
    String name = System.currentTimeMillis() + "-" + UUID.randomUUID();
    Path draft = folder.resolve("." + name);
    Files.copy(message, draft);
    Files.move(draft, folder.resolve(name + ".eml"), StandardCopyOption.ATOMIC_MOVE);
  }
}
