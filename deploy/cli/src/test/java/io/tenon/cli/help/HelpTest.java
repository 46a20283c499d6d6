package io.tenon.cli.help;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.cli.Tenon;
import io.tenon.jobs.Jobs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?m)^  (tenon .*?)(?: > [^'\"]*)?$");

  static Set<String> commands() {
    return Tenon.everyCommand().getSubcommands().keySet();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void eachCommandShowsAnExampleThatItAccepts(String name) throws IOException {
    CommandLine command = Tenon.everyCommand().getSubcommands().get(name);
    List<String> examples =
        EXAMPLE.matcher(command.getUsageMessage()).results().map(found -> found.group(1)).toList();

    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      List<String> words = InProcess.words(example);
      assertThat(words).startsWith(name);
      if (Jobs.names().contains(name)) {
        assertThat(Jobs.parse(words).name()).isEqualTo(name);
      } else {
        assertThat(Tenon.everyCommand().parseArgs(words.toArray(String[]::new)).errors()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rep | report",
        "hbase | hbase-load",
        "join --str | --strategy",
        "join --type left- | left-semi left-anti",
        "history --mode d | delta",
        "status flights --format j | json",
        "report flights --wa | --warehouse",
        "join --left ten | tenon.bash",
        "run ten | tenon.bash",
        "sandbox sta | start status"
      })
  void bashCompletes(String typed, String offered, @TempDir Path folder) throws IOException {
    Path script =
        InProcess.write(
            folder.resolve("tenon.bash"), CompletionCommand.script(Tenon.everyCommand()));

    String replies =
        InProcess.bash(
            """
            cd '%s'; source tenon.bash
            COMP_LINE='tenon %s'; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            $(complete -p tenon | sed 's/.*-F \\([^ ]*\\).*/\\1/') 2> /dev/null
            echo "${COMPREPLY[@]}"
            """
                .formatted(script.getParent(), typed));

    assertThat(replies.strip().split("\\s+")).containsExactlyInAnyOrder(offered.split(" "));
  }
}
