package io.tenon.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.compiler.model.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Pipelines for tests, in a folder that also has the schema {@code row.avsc}. */
public final class TestPipelines {
  public static final String ROW =
      """
      {"type": "record", "name": "Row", "fields": [
        {"name": "id", "type": "long"}, {"name": "city", "type": ["null", "string"]}]}
      """;

  private TestPipelines() {}

  public static Pipeline read(Path folder, String yaml) throws IOException {
    return read(folder, yaml.getBytes(UTF_8));
  }

  public static Pipeline read(Path folder, byte[] yaml) throws IOException {
    Files.writeString(folder.resolve("row.avsc"), ROW);
    Files.write(folder.resolve("pipeline.yaml"), yaml);
    return Pipeline.read(folder, Map.of());
  }

  /** The folder of one of the ready applications. */
  public static Path example(String name) {
    return Path.of(System.getProperty("tenon.root"), "workflows", name);
  }
}
