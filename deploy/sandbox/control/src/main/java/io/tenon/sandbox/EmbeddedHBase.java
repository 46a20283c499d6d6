package io.tenon.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A real HBase on the local file system, for local runs. It is one process that all commands share:
 * the first user starts it, and it ends when the last one has gone. A JVM has one of these objects
 * for a folder.
 */
public final class EmbeddedHBase implements Closeable {
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Path folder;
  private final Path jars;
  private final List<String> options;
  private final Server server;
  private @Nullable Latch use;

  /** Takes the folder for HBase's files, and the release's folder of server jars. */
  public EmbeddedHBase(Path folder, Path jars) {
    this(folder, jars, List.of());
  }

  /** A server that this object starts gets these JVM options after its usual ones. */
  public EmbeddedHBase(Path folder, Path jars, List<String> options) {
    this.options = options;
    this.folder = folder.toAbsolutePath().normalize();
    this.jars = jars.toAbsolutePath().normalize();
    server = new Server(Program.HBASE.label(), this.folder);
  }

  /** Every user holds a shared lock on this file. */
  static Path usersFile(Path folder) {
    return folder.resolve("run/users.lock");
  }

  /** HBase's cluster id, read from its files. There is none before the first start. */
  public Optional<String> instanceId() throws IOException {
    Path file = root().resolve("hbase.id");
    return Files.exists(file)
        ? UUID.matcher(Files.readString(file, ISO_8859_1))
            .results()
            .map(MatchResult::group)
            .findFirst()
        : Optional.empty();
  }

  /** Whether the files hold this table. Nothing is started. */
  public boolean hasTable(String namespace, String table) {
    return Files.isDirectory(root().resolve("data").resolve(namespace).resolve(table));
  }

  /**
   * Becomes a user until {@link #close}, and returns the ZooKeeper address for clients.
   *
   * @param starting is run if the server has to be started
   */
  public synchronized String connect(Runnable starting) throws IOException {
    PrivateFiles.folder(folder);
    return Latch.holding(
        controlFile(),
        () -> {
          if (use == null) {
            use = Latch.shared(usersFile(folder));
          }
          if (server.admitsAnyone()) {
            use.close();
            use = null;
            throw new IOException(
                "The embedded HBase in "
                    + folder
                    + " was started by an earlier release, and admits every user."
                    + " Try again when the commands that use it have ended.");
          }
          if (!server.isRunning()) {
            starting.run();
            launch();
          }
          server.await(Server.READY);
          return Ports.HOST + ":" + server.await(ServerMain.ZOOKEEPER_PORT);
        });
  }

  /** Stops being a user. The last user returns once the server has gone. */
  @Override
  public synchronized void close() throws IOException {
    Latch ending = use;
    if (ending == null) {
      return;
    }
    use = null;
    Latch control = Latch.exclusive(controlFile());
    try (control) {
      ending.close();
      Optional<Latch> alone = Latch.tryExclusive(usersFile(folder));
      if (alone.isPresent()) {
        alone.get().close();
      }
      // The server may have been quicker to see that nobody is left.
      if (alone.isPresent() || Latch.isHeldExclusively(usersFile(folder)) || !server.isRunning()) {
        server.stop();
      }
    }
  }

  private void launch() throws IOException {
    Path conf = folder.resolve("conf");
    new Templates(Map.of("folder", folder.toString()))
        .writeSite(conf.resolve("hbase-site.xml"), "hbase", "hbase-embedded");
    Templates.copy("log4j", conf);
    Server.clearTemporaryFiles(folder);
    // Relative names, because Java ends the path of an agent at its first equals sign.
    Path link = folder.resolve("run/jars");
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, jars);
    server.launch(Program.HBASE.server(folder.relativize(link), Path.of(""), options));
  }

  private Path root() {
    return folder.resolve("data");
  }

  private Path controlFile() {
    return folder.resolve("run/control.lock");
  }
}
