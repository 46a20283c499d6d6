package io.tenon.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the cluster commands refuse, with no cluster at hand. */
class WrongCallsIT {
  @TempDir Path folder;

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(
        folder.resolve("pipeline.yaml"),
        """
        name: chain
        first-day: 2024-06-01
        steps:
          items: {job: select, in: "/landing/{day}"}
          fresh: {job: join, left: items, right: items@-1, on: id, type: left-anti}
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          deploy .|Name a cluster
          backfill . --cluster sandbox|Name the days
          backfill . --stale --order newest --cluster sandbox|read earlier days
          rerun . --day 2024-06-01 --step frsh --cluster sandbox|Did you mean 'fresh'?
          """)
  void aWrongCallStartsNoSandbox(String command, String message) {
    TestSandbox sandbox = new TestSandbox(folder);

    assertThat(sandbox.tenon().run((Object[]) command.split(" ")).exited(2).err())
        .contains(message);
    assertThat(sandbox.state().resolve("sandbox")).doesNotExist();
  }

  @Test
  void servicesThatAreDownAreEachNamedWithoutAStackTrace() throws IOException {
    try (Socket refusing = new Socket()) {
      refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "127.0.0.1:" + refusing.getLocalPort();
      Files.writeString(
          folder.resolve("down.yaml"),
          "oozie: http://%1$s/oozie\nname-node: hdfs://%1$s\nresource-manager: %1$s\n"
              .formatted(address));

      TenonProcess.Result doctor =
          TenonProcess.in(folder).run("doctor", "--cluster", "down.yaml").exited(1);

      assertThat(doctor.out())
          .contains("FAIL  name node", "FAIL  yarn", "Cannot reach Oozie at http://" + address);
      assertThat(doctor.err()).isEqualTo("tenon: 3 checks failed.\n");
    }
  }
}
