package io.tenon.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.cli.console.Terminal;
import io.tenon.compiler.importer.PipelineImport;
import io.tenon.compiler.model.Pipeline;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tenon import}. */
@Command(
    name = "import",
    description =
        "Writes a pipeline from Hue's export, or from an Oozie workflow and its coordinator.",
    footer = "%nExample: tenon import hue-documents.json --out flights")
public final class ImportCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Hue's export, or workflow.xml and coordinator.xml. Add any script, schema or properties file that is not beside them.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for pipeline.yaml. No file is replaced.")
  private Path out = Path.of(".");

  @Override
  public Integer call() throws IOException {
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw new WrongCallException("--out " + out + " is a file. Give a folder.");
    }
    PipelineImport imported = PipelineImport.of(files);
    for (Map.Entry<String, String> file : imported.files().entrySet()) {
      Path place = out.resolve(file.getKey());
      if (Files.exists(place)
          && !Arrays.equals(Files.readAllBytes(place), file.getValue().getBytes(UTF_8))) {
        throw new WrongCallException(
            place + " exists, with other content. Import into a new folder, and compare the two.");
      }
    }
    Files.createDirectories(out);
    for (Map.Entry<String, String> file : imported.files().entrySet()) {
      System.out.println(Files.writeString(out.resolve(file.getKey()), file.getValue()));
    }
    imported.notes().forEach(Terminal.shared()::say);
    try {
      Pipeline.read(out, Map.of());
    } catch (WrongCallException e) {
      throw new RunFailedException(
          "The pipeline is written, but needs mending before it runs:\n" + e.getMessage(), e);
    }
    return 0;
  }
}
