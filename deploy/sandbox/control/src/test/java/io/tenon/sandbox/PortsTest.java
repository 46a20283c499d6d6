package io.tenon.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortsTest {
  @TempDir Path folder;

  @Test
  void aRestartKeepsItsPorts() throws IOException {
    Ports first = claimAndRelease(folder.resolve("ports"));
    Files.move(folder.resolve("ports"), folder.resolve("moved"));
    assertThat(claimAndRelease(folder.resolve("moved"))).isEqualTo(first);
  }

  @Test
  void twoSandboxesThatWantOneBlockAtOnceGetDifferentOnes() throws IOException {
    try (Ports.Claim starting = Ports.claim(folder.resolve("one"))) {
      Files.copy(folder.resolve("one"), folder.resolve("two"));
      Ports other = claimAndRelease(folder.resolve("two"));
      assertThat(Math.abs(other.first() - starting.ports().first())).isGreaterThanOrEqualTo(20);
    }
  }

  @Test
  void oneTakenPortMovesTheWholeBlockAndTheMoveIsSaved() throws IOException {
    Path file = folder.resolve("ports");
    Ports before = claimAndRelease(file);
    ServerSocket taken = new ServerSocket(before.of("mail"), 1, InetAddress.getByName(Ports.HOST));
    try (taken) {
      Ports after = claimAndRelease(file);
      assertThat(after).isNotEqualTo(before);
      assertThat(Ports.saved(file)).contains(after);
    }
  }

  private static Ports claimAndRelease(Path file) throws IOException {
    try (Ports.Claim claim = Ports.claim(file)) {
      return claim.ports();
    }
  }
}
