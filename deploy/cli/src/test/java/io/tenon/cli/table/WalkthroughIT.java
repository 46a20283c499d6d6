package io.tenon.cli.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.SharedSandbox;
import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each {@code sh} block of the walk-through. Every line of a {@code text} block must be in the
 * output of the block before it.
 */
class WalkthroughIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(sh|text)\n(.*?)^```$");
  private static final String CLUSTER_PART = "## 6. Schedule it";

  @TempDir Path folder;
  @TempDir Path outside;

  @Test
  void theLocalCommandsDoWhatThePageSays() throws IOException, InterruptedException {
    String page = page();
    follow(
        page.substring(0, page.indexOf(CLUSTER_PART)),
        TenonProcess.home().resolveSibling("test-state"));
    assertThat(folder.resolve("shop/warehouse/shop/sales/dt=2024-06-02/_SUCCESS")).exists();
  }

  @Test
  @Tag("slow")
  @ExtendWith(SharedSandbox.class)
  void theWholePageEndsInAScheduledPipeline(TestSandbox sandbox)
      throws IOException, InterruptedException {
    // The sandbox is stopped, by the same command, after the last test that shares it.
    follow(page().replace("tenon sandbox stop\n", ""), sandbox.state());
  }

  private static String page() throws IOException {
    return Files.readString(Path.of(System.getProperty("tenon.root"), "docs", "walkthrough.md"));
  }

  private void follow(String page, Path state) throws IOException, InterruptedException {
    String output = "";
    for (Matcher block = BLOCK.matcher(page); block.find(); ) {
      if (block.group(1).equals("sh")) {
        output = run(block.group(2), state);
      } else {
        assertThat(output).contains(block.group(2).lines().toList());
      }
    }
  }

  private String run(String commands, Path state) throws IOException, InterruptedException {
    Path log = outside.resolve("output");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-e", "-c", commands)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> environment = shell.environment();
    environment.keySet().removeIf(name -> name.matches("(HADOOP|HBASE|OOZIE)_.*"));
    environment.put(
        "PATH", TenonProcess.home().resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("TENON_STATE", state.toString());
    environment.put("TENON_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    Process process = shell.start();
    try {
      assertThat(process.waitFor(20, TimeUnit.MINUTES)).as("the end of:%n%s", commands).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = Files.readString(log);
    assertThat(process.exitValue())
        .as("the exit status of:%n%s%nwhich said:%n%s", commands, output)
        .isEqualTo(commands.endsWith("# exits 1\n") ? 1 : 0);
    return output;
  }
}
