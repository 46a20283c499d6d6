package io.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command's exit codes, and what goes to which stream. */
class CommandLineIT {
  @TempDir Path folder;

  @Test
  void jobEndsWithOneLineAndIsThenSkipped() throws IOException {
    TestTable.of("id long", 2L, 1L).write(folder.resolve("in"));
    TenonProcess.Result first =
        TenonProcess.in(folder)
            .run("sort", "--in", "in", "--order-by", "id", "--out", "out")
            .succeeded();
    assertThat(first.out()).isEmpty();
    assertThat(first.err())
        .matches("sort: 2 rows in, 2 rows out, strategy secondary-sort, [0-9.]+ s\n");
    assertThat(
            TenonProcess.in(folder)
                .run("sort", "--in", "in", "--order-by", "id", "--out", "out")
                .succeeded()
                .err())
        .contains("up to date");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "srot|2|'sort'",
        "status --formt json x|2|--format",
        "sort --in in --out out --order-by di|2|'di'",
        "sort --in cut --out out --order-by id|1|cut"
      })
  void failureIsOneMessage(String words, int exit, String hint) throws IOException {
    TestTable.of("id long", 1L).write(folder.resolve("in"));
    byte[] whole = Files.readAllBytes(folder.resolve("in/part-0.avro"));
    Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 5));
    TenonProcess.Result result =
        TenonProcess.in(folder).run((Object[]) words.split(" ")).exited(exit);
    assertThat(result.err())
        .startsWith("tenon: ")
        .contains(hint)
        .doesNotContain("\tat ", "Exception");
    assertThat(result.out()).isEmpty();
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
