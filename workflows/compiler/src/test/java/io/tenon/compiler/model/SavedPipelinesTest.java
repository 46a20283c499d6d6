package io.tenon.compiler.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.compiler.Compiled;
import io.tenon.compiler.TestPipelines;
import io.tenon.compiler.oozie.Site;
import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One pipeline, as different people and editors save it. */
class SavedPipelinesTest {
  private static final String CLEAN =
      """
      name: p
      timezone: America/New_York
      first-day: 2024-02-07
      run-at: "02:00"
      steps:
        rows: {job: ingest, in: "in/{day}", schema: row.avsc, null-text: NO, where: city <> '北京'}
        both:
          job: join
          left: rows
          right: rows
          on: id, city
          type: left
          check: "warn: rows > 0"
        top: {job: sort, in: both, order-by: id, total-order: true}
      """;

  @TempDir Path folder;

  static Stream<Named<String>> spellings() {
    return Stream.of(
        Named.of("CR LF", CLEAN.replace("\n", "\r\n")),
        Named.of("CR", CLEAN.replace("\n", "\r")),
        Named.of("byte order mark", "\uFEFF" + CLEAN),
        Named.of("no last line end", CLEAN.strip()),
        Named.of("blank lines and comments", "# Title\n\n" + CLEAN.replace("\n", "  # note\n\n")),
        Named.of("trailing spaces", CLEAN.replace("\n", "  \n")),
        Named.of("document marks", "%YAML 1.2\n---\n" + CLEAN + "...\n"),
        Named.of("wider indentation", CLEAN.replace("  ", "    ")),
        Named.of("quoted key", CLEAN.replace(" on:", " 'on':")),
        Named.of("list of columns", CLEAN.replace("id, city", "[id, city]")),
        Named.of("block text", CLEAN.replace("id, city", ">\n      id,\n      city")),
        Named.of(
            "unquoted warning", CLEAN.replace("\"warn: rows > 0\"", "\n      - warn: rows > 0")),
        Named.of("time unquoted", CLEAN.replace("\"02:00\"", "2:00")),
        Named.of("time with seconds", CLEAN.replace("02:00", "02:00:00")),
        Named.of("date with slashes", CLEAN.replace("2024-02-07", "2024/2/7")),
        Named.of("date as digits", CLEAN.replace("2024-02-07", "20240207")),
        Named.of("zone in lower case", CLEAN.replace("America/New_York", "america/new york")),
        Named.of("yes for true", CLEAN.replace("true", "Yes")),
        Named.of(
            "merged keys", CLEAN.replace("    job: join\n", "    <<: {job: join, type: full}\n")));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void givesTheSameFiles(String yaml) throws IOException {
    assertThat(compiled(yaml.getBytes(UTF_8))).isEqualTo(compiled(CLEAN.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void unicodeWithAMarkGivesTheSameFiles(String charset) throws IOException {
    assertThat(compiled(("\uFEFF" + CLEAN).getBytes(Charset.forName(charset))))
        .isEqualTo(compiled(CLEAN.getBytes(UTF_8)));
  }

  @Test
  void valuesStayAsTheyWereTyped() throws IOException {
    assertThat(compiled(CLEAN.getBytes(UTF_8)).get("workflow/workflow.xml"))
        .contains("<arg>NO</arg>", "<arg>--on</arg>", "北京", "<arg>warn: rows &gt; 0</arg>");
  }

  @Test
  void otherFormsAreRefusedWithTheirCause() {
    assertThatThrownBy(() -> compiled(CLEAN.getBytes(Charset.forName("GBK"))))
        .hasMessageContaining("UTF-8");
    assertRefused(CLEAN.replace("\n  ", "\n\t"), "line 6", "tabs");
    assertRefused(CLEAN.replace("name: ", "name:\t"), "line 1", "tabs");
    assertRefused(CLEAN.replace("name:", "Name:"), "line 1", "Did you mean 'name'?");
    assertRefused(CLEAN.replace("first-day", "first_day"), "line 3", "Did you mean 'first-day'?");
    assertRefused(CLEAN.replace("\"in/{day}\"", "in/{day}"), "line 6", "quotes");
    assertRefused(CLEAN.replace("\"02:00\"", "“02:00”"), "line 4", "quotes");
    assertRefused(CLEAN.replace("left: rows", "left:\u00a0rows"), "line 9", "non-breaking space");
    assertRefused(CLEAN + "---\n" + CLEAN, "line 15", "document");
    assertRefused("", "empty");
  }

  private void assertRefused(String yaml, String... words) {
    assertThatThrownBy(() -> compiled(yaml.getBytes(UTF_8)))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContainingAll(words);
  }

  private Map<String, String> compiled(byte[] yaml) throws IOException {
    Pipeline pipeline = TestPipelines.read(folder, yaml);
    return Compiled.of(pipeline, Site.unknown(pipeline)).files();
  }
}
