package io.tenon.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  @ParameterizedTest
  @ValueSource(strings = {"telecom", "flights"})
  void checkedInFilesAreCurrent(String name) throws IOException {
    Pipeline pipeline = Pipeline.read(TestPipelines.example(name), Map.of());
    Compiled compiled = Compiled.of(pipeline, Site.unknown(pipeline));
    Path folder = TestPipelines.example(name).resolve("oozie");
    Map<String, String> checkedIn = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        checkedIn.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    String mend =
        "./tenon compile workflows/%s --out workflows/%s/oozie --no-jar".formatted(name, name);
    assertThat(checkedIn.keySet()).as(mend).isEqualTo(compiled.files().keySet());
    compiled
        .files()
        .forEach(
            (file, text) ->
                assertThat(checkedIn.get(file))
                    .as("%s is out of date: %s", file, mend)
                    .isEqualTo(text));
    assertThat(compiled.warnings()).isEmpty();
  }
}
