package io.tenon.bench.contender;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.bench.measure.Metered;
import io.tenon.bench.measure.Usage;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.util.List;

/** A peer's process, which takes a statement on each line and answers "done". */
public final class Session implements Closeable {
  private final ProcessBuilder command;
  private final Metered peer;
  private final Writer in;
  private final BufferedReader out;

  Session(ProcessBuilder command) throws IOException {
    this.command = command;
    peer = new Metered(command);
    in = peer.process().outputWriter(UTF_8);
    out = peer.process().inputReader(UTF_8);
  }

  /** Returns what the process has used since its start. */
  public Usage run(List<String> statements) throws IOException {
    for (String statement : statements) {
      in.append(statement).append('\n').flush();
      if (!"done".equals(out.readLine())) {
        throw new IOException("a statement failed; see " + command.redirectError().file());
      }
    }
    return peer.soFar();
  }

  /** Returns what the process has used for these statements. */
  Usage measure(List<String> statements) throws IOException {
    Usage before = peer.soFar();
    return run(statements).since(before);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      in.close();
      peer.finish();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }
}
