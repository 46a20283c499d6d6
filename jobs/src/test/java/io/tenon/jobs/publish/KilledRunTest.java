package io.tenon.jobs.publish;

import static io.tenon.jobs.table.StockFiles.range;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.job.Desk;
import io.tenon.jobs.job.RunResult;
import io.tenon.jobs.table.StockFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills real processes that are publishing. */
class KilledRunTest {
  @TempDir Path folder;
  private final Desk desk = new Desk();

  @Test
  void aKillAtARandomMomentLeavesOneWholeVersion() throws Exception {
    killAtRandom(3);
  }

  @Test
  @Tag("slow")
  void soDoManyKills() throws Exception {
    killAtRandom(60);
  }

  @Test
  void twoRerunsAfterAKillGiveOneRunsWholeResult() throws Exception {
    Path in = folder.resolve("in.avro");
    Path out = folder.resolve("out");
    Path signal = folder.resolve("hanging");
    StockFiles.writeIds(in, "null", 0, 200);
    Object[] copy = {
      "copy", "--in", in, "--out", out, "-Dmapreduce.input.fileinputformat.split.maxsize=200"
    };
    Process process =
        start(
            Stream.concat(Stream.of(copy), Stream.of("--hang-at", 195, "--signal", signal))
                .toArray());
    try {
      await(process, () -> Files.exists(signal));
      assertThat(desk.state(out).running().orElseThrow().holder().pid()).isEqualTo(process.pid());
      assertThat(workingFiles()).anyMatch(name -> name.endsWith(".committed"));
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(out).doesNotExist();
    assertThat(desk.state(out).failure().orElseThrow().message()).contains("was killed");

    CompletableFuture<RunResult> other = CompletableFuture.supplyAsync(() -> desk.run(copy));
    RunResult one = desk.run(copy);
    assertThat(List.of(one.kind(), other.get().kind()))
        .containsExactlyInAnyOrder(RunResult.Kind.PUBLISHED, RunResult.Kind.SKIPPED);
    assertThat(StockFiles.ids(out)).containsExactlyInAnyOrderElementsOf(range(0, 200));
    String runId = one.manifest().orElseThrow().runId();
    assertThat(StockFiles.visibleFiles(out)).allMatch(file -> file.toString().contains(runId));
    assertThat(workingFiles()).containsExactly("attempt.json");
  }

  @Test
  void aRestartedLauncherKnowsThatItsEarlierAttemptHasEnded() {
    String first = "container_e17_1700000000000_0042_01_000001";
    String second = "container_e17_1700000000000_0042_02_000001";
    String stranger = "container_e17_1700000000000_0043_02_000001";
    assertThat(YarnHolders.hasEnded(desk.configuration, first, second)).isTrue();
    assertThat(YarnHolders.hasEnded(desk.configuration, second, first)).isFalse();
    assertThat(YarnHolders.hasEnded(desk.configuration, first, stranger)).isFalse();
    assertThat(YarnHolders.hasEnded(desk.configuration, first, "")).isFalse();
  }

  @Test
  void aReusedProcessNumberIsNotTheHolder() {
    Holder self = Holder.self();
    assertThat(self.diedHere()).isFalse();
    assertThat(new Holder(self.host(), self.processSpace(), self.pid(), "earlier", "").diedHere())
        .isTrue();
    assertThat(new Holder(self.host(), "another namespace", self.pid(), "earlier", "").diedHere())
        .isFalse();
  }

  private void killAtRandom(int kills) throws Exception {
    Path out = folder.resolve("out");
    Random random = new Random(7);
    for (int kill = 0; kill < kills; kill++) {
      desk.run("ids", "--out", out, "-Dtenon.lock.wait=0", "-Dtenon.replaced.grace=0");
      assertThat(StockFiles.ids(out)).isEqualTo(range(0, 4));
      assertThat(workingFiles()).containsExactly("attempt.json");
      Path first = StockFiles.visibleFiles(out).get(0);
      Process process =
          start("forever", "ids", "--to", 9, "--out", out, "--force", "-Dtenon.replaced.grace=0");
      try {
        await(process, () -> !Files.exists(first));
        Thread.sleep(random.nextInt(150));
      } finally {
        process.destroyForcibly().waitFor();
      }
      assertThat(desk.ids(out)).isIn(range(0, 4), range(0, 9));
      if (Files.exists(out)) {
        assertThat(StockFiles.ids(out)).isEqualTo(desk.ids(out));
        assertThat(out.resolve("_SUCCESS")).exists();
      }
    }
    desk.run("ids", "--out", out, "-Dtenon.lock.wait=0");
    assertThat(StockFiles.ids(out)).isEqualTo(range(0, 4));
  }

  private List<String> workingFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(".tenon"))) {
      return files.filter(Files::isRegularFile).map(file -> file.getFileName().toString()).toList();
    }
  }

  private Process start(Object... words) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m"));
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Desk.class.getName()));
    Stream.of(words).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private void await(Process process, BooleanSupplier condition) throws Exception {
    for (int waited = 0; !condition.getAsBoolean(); waited++) {
      assertThat(process.isAlive() && waited < 12_000)
          .as(Files.readString(folder.resolve("log")))
          .isTrue();
      Thread.sleep(10);
    }
  }
}
