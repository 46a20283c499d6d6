package io.tenon.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.PipelineSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineSchemaTest {
  private static final Path ROOT = Path.of(System.getProperty("tenon.root"));
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(PipelineSchema.json());

  @Test
  void theCheckedInFileIsCurrent() {
    assertThat(ROOT.resolve("schemas").resolve(PipelineSchema.FILE))
        .as("write it anew: ./tenon completion --json-schema > schemas/pipeline.schema.json")
        .usingCharset(UTF_8)
        .hasContent(PipelineSchema.json());
  }

  @ParameterizedTest
  @ValueSource(strings = {"telecom", "flights"})
  void acceptsTheApplications(String name) throws IOException {
    String yaml = Files.readString(ROOT.resolve("workflows/" + name + "/pipeline.yaml"));

    assertThat(SCHEMA.validate(yaml, InputFormat.YAML)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "job: srot, in: a.avro | $.steps.s.job",
        "job: sort, in: a.avro | order-by",
        "job: sort, in: a.avro, order-by: x, group_by: y | group_by",
        "job: sort, in: a.avro, order-by: x, out: y | 'out'",
        "job: sort, in: a.avro, order-by: x, total-order: maybe | $.steps.s.total-order",
        "job: join, left: a.avro, right: b.avro, on: x, type: sideways | $.steps.s.type"
      })
  void pointsAtAMistake(String step, String named) {
    String yaml = "name: p\nsteps:\n  s: {" + step + "}\n";

    assertThat(SCHEMA.validate(yaml, InputFormat.YAML).toString()).contains(named);
  }

  /** The keys outside steps are not flags, so the reader's own list of them is asked for. */
  @ParameterizedTest
  @CsvSource({"'zzzz: 1', /properties", "'hive: {zzzz: 1}', /properties/hive/properties"})
  void hasTheKeysThatTheReaderHas(String line, String pointer, @TempDir Path folder)
      throws IOException {
    Path file =
        InProcess.write(
            folder.resolve("pipeline.yaml"),
            line + "\nname: p\nsteps: {s: {job: select, in: a.avro}}");
    Set<String> described = new TreeSet<>();
    SCHEMA.getSchemaNode().at(pointer).fieldNames().forEachRemaining(described::add);

    assertThatThrownBy(() -> Pipeline.read(file, Map.of()))
        .satisfies(
            refusal ->
                assertThat(refusal.getMessage().split("The keys are: ")[1].split("[,.\\s]+"))
                    .containsExactlyInAnyOrderElementsOf(described));
  }
}
