package io.tenon.cli.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.Processes;
import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(SharedSandbox.class)
class TwoSandboxesIT {
  @TempDir Path folder;

  @Test
  void aSecondSandboxHasItsOwnPortsAndDataAndStopsAlone(TestSandbox first) throws IOException {
    try (TestSandbox second = new TestSandbox(folder)) {
      second.tenon().run("sandbox", "status").exited(1);
      TenonProcess.Running rival = second.tenon().start("sandbox", "start");
      second.tenon().run("sandbox", "start").succeeded();
      rival.finish().succeeded();
      String oozie = second.status().get("oozie");
      assertThat(oozie).isNotEqualTo(first.status().get("oozie"));
      second.tenon().run("sandbox", "fs", "-touchz", "/kept").succeeded();
      first.tenon().run("sandbox", "fs", "-test", "-e", "/kept").exited(1);

      List<ProcessHandle> servers = second.processes();
      second.close();
      assertThat(servers).hasSizeGreaterThanOrEqualTo(3).noneMatch(Processes::isRunning);
      first.tenon().run("sandbox", "status").succeeded();

      second.tenon().run("sandbox", "start").succeeded();
      assertThat(second.status()).containsEntry("oozie", oozie);
      second.tenon().run("sandbox", "fs", "-test", "-e", "/kept").succeeded();
    }
  }
}
