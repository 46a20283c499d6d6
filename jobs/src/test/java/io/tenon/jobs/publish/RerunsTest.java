package io.tenon.jobs.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.Jobs;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.Desk;
import io.tenon.jobs.job.InputSchemas;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.JobContext;
import io.tenon.jobs.job.OutputOptions;
import io.tenon.jobs.job.Plan;
import io.tenon.jobs.job.TableJob;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.StockFiles;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.avro.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users' own jobs leave behind when their inputs are corrected, emptied or replaced. */
class RerunsTest {
  @TempDir Path temporary;
  private final TestJobs jobs = new TestJobs();
  private Path folder;

  @BeforeEach
  void nameAnAwkwardFolder() throws IOException {
    folder = Files.createDirectory(temporary.resolve("may, week 1 [50% #2]"));
  }

  @Test
  void aBadLastRowLeavesTheDayAsItWas() throws IOException {
    ingest("id\n1\n2\n3\n");
    String manifest = Files.readString(folder.resolve("day/_manifest.json"));

    assertThatThrownBy(() -> ingest("id\n4\n5\nsix\n"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("line 4");

    assertThat(folder.resolve("day/_manifest.json")).hasContent(manifest);
    assertThat(StockFiles.ids(folder.resolve("day"))).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aHeaderAloneEmptiesTheDayAndTheStepsAfterIt() throws IOException {
    Path day = folder.resolve("day");
    List<Object> sort = List.of("sort", "--in", day, "--order-by", "id", "--out", day + "-sorted");
    ingest("id\n1\n2\n3\n");
    jobs.run(sort);

    ingest("id\n");
    jobs.run(sort);

    for (Path table : List.of(day, Path.of(day + "-sorted"))) {
      assertThat(TestTable.read(table).names()).containsExactly("id");
      assertThat(TestTable.read(table).rows()).isEmpty();
      assertThat(table.resolve("_SUCCESS")).exists();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"map", "semi"})
  void eachJoinCachesTheVersionInItsManifest(String strategy) throws IOException {
    for (long key : new long[] {1, 2}) {
      Manifest right = publishRight("right", key);
      assertJoinedWith(right, key, jobs.run(join("right", strategy)), "right");
    }
  }

  @Test
  void aJoinKeepsItsVersionOrFailsWhenThatIsReplacedUnderIt() throws IOException {
    Manifest first = publishRight("right", 1);

    Manifest joined = joinWhile(() -> publishRight("right", 2));
    assertJoinedWith(first, 1, joined, "right");

    assertThatThrownBy(() -> joinWhile(() -> publishRight("right", 3, "-Dtenon.replaced.grace=0")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("is gone");
    assertJoinedWith(first, 1, joined, "right");
  }

  @Test
  void joinsThatRunAtOnceNeverShareACachedFile() throws Exception {
    Map<Long, Callable<Manifest>> joins = new TreeMap<>();
    Map<Long, Manifest> rights = new TreeMap<>();
    for (long key = 1; key <= 3; key++) {
      rights.put(key, publishRight("right" + key, key));
      List<String> words = join("right" + key, "map");
      joins.put(key, () -> jobs.run(words));
    }
    ExecutorService threads = Executors.newFixedThreadPool(joins.size());
    List<Future<Manifest>> joined = threads.invokeAll(joins.values());
    threads.shutdown();

    for (long key : joins.keySet()) {
      assertJoinedWith(rights.get(key), key, joined.get((int) key - 1).get(), "right" + key);
    }
  }

  private void ingest(String text) throws IOException {
    Path schema = Files.writeString(folder.resolve("ids.avsc"), StockFiles.IDS.toString());
    Path file = Files.writeString(folder.resolve("a[1].csv"), text);
    jobs.run("ingest", "--in", file, "--schema", schema, "--out", folder.resolve("day"));
  }

  private Manifest publishRight(String name, long key, Object... more) {
    List<Object> words = new ArrayList<>(List.of("ids", "--from", key, "--to", key + 1));
    words.addAll(List.of("--out", folder.resolve(name)));
    words.addAll(List.of(more));
    return new Desk().run(words.toArray()).manifest().orElseThrow();
  }

  private List<String> join(String right, String strategy) throws IOException {
    Path left = folder.resolve("left.avro");
    if (!Files.exists(left)) {
      StockFiles.writeIds(left, "null", 0, 5);
    }
    return List.of(
        "join",
        "--left=" + left,
        "--right=" + folder.resolve(right),
        "--on=id",
        "--strategy=" + strategy,
        "--out=" + folder.resolve(right + "-joined"));
  }

  /** Runs a join, with something else happening once it has listed its inputs. */
  private Manifest joinWhile(Runnable meanwhile) throws IOException {
    JobCall call = Jobs.parse(join("right", "map"));
    TableJob overtaken =
        new TableJob() {
          @Override
          public OutputOptions output() {
            return call.job().output();
          }

          @Override
          public Optional<Schema> check(InputSchemas inputs) throws IOException {
            return call.job().check(inputs);
          }

          @Override
          public Plan plan(JobContext context) throws IOException {
            meanwhile.run();
            return call.job().plan(context);
          }
        };
    Desk desk = new Desk();
    return desk.runner()
        .run(new JobCall(call.name(), overtaken, call.options(), call.inputs()), desk.environment())
        .manifest()
        .orElseThrow();
  }

  private void assertJoinedWith(Manifest right, long key, Manifest joined, String name)
      throws IOException {
    assertThat(StockFiles.ids(folder.resolve(name + "-joined"))).containsExactly(key);
    assertThat(joined.inputs())
        .filteredOn(input -> input.flag().equals("right"))
        .singleElement()
        .satisfies(input -> assertThat(input.identity()).contains(right.runId()));
  }
}
