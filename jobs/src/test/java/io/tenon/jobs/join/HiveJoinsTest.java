package io.tenon.jobs.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.testing.HiveJoin;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiveJoinsTest {
  @ParameterizedTest
  @ValueSource(strings = {"auto", "semi", "reduce"})
  void givesHivesRows(String strategy, @TempDir Path folder) throws IOException {
    List<HiveJoin> cases = HiveJoin.all();
    assertThat(cases).hasSize(33);
    for (int i = 0; i < cases.size(); i++) {
      HiveJoin join = cases.get(i);
      Path out = folder.resolve("out" + i);
      new TestJobs()
          .run(
              "join",
              "--left",
              join.left().write(folder.resolve("left" + i)),
              "--right",
              join.right().write(folder.resolve("right" + i)),
              "--on",
              join.on(),
              "--type",
              join.type(),
              "--strategy",
              strategy,
              "--out",
              out);
      assertThat(TestTable.read(out).lines())
          .as("case %d", i)
          .containsExactlyInAnyOrderElementsOf(join.expected());
    }
  }
}
