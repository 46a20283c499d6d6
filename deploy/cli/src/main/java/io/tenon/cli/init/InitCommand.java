package io.tenon.cli.init;

import io.tenon.compiler.model.PipelineSchema;
import io.tenon.compiler.model.Template;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.ingest.source.ReadOptions;
import io.tenon.jobs.job.ZoneOption;
import io.tenon.jobs.print.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.avro.SchemaFormatter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tenon init}. */
@Command(
    name = "init",
    description = {
      "Starts a pipeline from your own file, with a drafted schema.",
      "A day in the path, as in orders/2024-01-31/, makes it a daily pipeline."
    },
    footer = "%nExample: tenon init landing/orders/2024-01-31 --delimiter ';' --out orders")
public final class InitCommand implements Callable<Integer> {
  private static final String PIPELINE = "pipeline.yaml";
  private static final String SCHEMA = "source.avsc";

  /** Types are drafted from the named day and so many of the latest. */
  private static final int DAYS_READ = 7;

  @Parameters(paramLabel = "PATH", description = "A text or Avro file, or a folder of them.")
  private Path given = Path.of(".");

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The pipeline's folder. By default the working folder. No file is replaced.")
  private Path out = Path.of(".");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The pipeline's name. By default that of its folder.")
  private @Nullable String name;

  @Option(names = "--undated", description = "Read just this path, even if it has a day in it.")
  private boolean undated;

  @Mixin(name = "reading")
  private ReadOptions read = new ReadOptions();

  @Mixin(name = "zone")
  private ZoneOption zone = new ZoneOption();

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    read.reading(List.of(), zone);
    Path path = given.toAbsolutePath().normalize();
    Path folder = out.toAbsolutePath().normalize();
    refuseMistakes(path, folder);
    String chosenName = name(folder);
    Optional<DatedPath> dated = undated ? Optional.empty() : DatedPath.in(path, folder);
    List<LocalDate> days = dated.isPresent() ? dated.get().landed() : List.of();
    Set<Path> samples = new LinkedHashSet<>(List.of(path));
    days.stream()
        .skip(Math.max(0, days.size() - DAYS_READ))
        .forEach(day -> samples.add(dated.orElseThrow().on(day)));
    Sample sample = Sample.of(samples, read, zone);

    Map<String, String> source = new LinkedHashMap<>();
    source.put("job", sample.isTable() ? "select" : "ingest");
    String below = dated.map(DatedPath::template).orElse(Template.literal(lastName(path)));
    source.put("in", Draft.quoted("{landing}/" + below));
    Map<String, String> files = new LinkedHashMap<>();
    if (!sample.isTable()) {
      source.put("schema", SCHEMA);
      source.putAll(typedKeys("reading"));
      source.putAll(typedKeys("zone"));
      files.put(SCHEMA, SchemaFormatter.format("json/pretty", sample.schema()) + "\n");
    }
    if (dated.isPresent() && !hasFlag(path)) {
      source.put("ready", "none  # safer: write _SUCCESS into a day's folder last, and drop this");
    }
    Path landing = dated.map(DatedPath::landing).orElse(Objects.requireNonNull(path.getParent()));
    Draft draft =
        new Draft(
            chosenName,
            from(folder, landing),
            source,
            days.isEmpty() ? null : days.get(0),
            sample.schema().getFields().get(0).name());
    files.put(PIPELINE, draft.yaml());
    write(files);
    if (!days.isEmpty()) {
      System.err.println("A daily pipeline from " + days.get(0) + ". Days found: " + days.size());
    }
    System.err.println("Next: tenon run " + Shell.quote(out.toString()));
    return 0;
  }

  private void refuseMistakes(Path path, Path folder) {
    if (!Files.exists(path)) {
      throw new WrongCallException(
          "There is no file or folder " + given + " on this machine. Name one, with no wildcard.");
    }
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new WrongCallException("--out " + out + " is a file. Give a folder.");
    }
    if (folder.startsWith(path)) {
      throw new WrongCallException(
          "The pipeline would lie among its own input. Give --out a folder outside " + given + ".");
    }
    for (String file : List.of(PIPELINE, "pipeline.yml", SCHEMA)) {
      if (Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
        throw new WrongCallException(out.resolve(file) + " exists. Give --out another folder.");
      }
    }
  }

  private String name(Path folder) {
    String wanted = name == null ? lastName(folder) : name;
    String usable = wanted.replaceAll("[^\\w-]+", "_").replaceAll("^[^A-Za-z]+|_+$", "");
    usable = usable.isEmpty() ? "pipeline" : usable.substring(0, Math.min(64, usable.length()));
    if (name != null && !name.matches("[A-Za-z][\\w-]{0,63}")) {
      throw new WrongCallException(
          "--name must start with a letter, and have up to 64 of a-z, A-Z, 0-9, _ and -. Try "
              + usable
              + ".");
    }
    return name == null ? usable : name;
  }

  /** The flags of a mixin that were typed, as the keys of a step. */
  private Map<String, String> typedKeys(String mixin) {
    Map<String, String> keys = new LinkedHashMap<>();
    for (OptionSpec option : Objects.requireNonNull(spec.mixins().get(mixin)).options()) {
      if (!option.stringValues().isEmpty()) {
        keys.put(option.longestName().substring(2), yaml(option.getValue()));
      }
    }
    return keys;
  }

  private static String yaml(Object value) {
    if (value instanceof List<?> repeated) {
      return repeated.size() == 1
          ? yaml(repeated.get(0))
          : repeated.stream().map(InitCommand::yaml).collect(Collectors.joining(", ", "[", "]"));
    }
    return value instanceof String text ? Draft.quoted(Template.literal(text)) : value.toString();
  }

  private void write(Map<String, String> files) throws IOException {
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    if (!Files.exists(out.resolve(PipelineSchema.FILE))) {
      files.put(PipelineSchema.FILE, PipelineSchema.json());
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path place = out.resolve(file.getKey()).normalize();
      System.out.println(Files.writeString(place, file.getValue(), StandardOpenOption.CREATE_NEW));
    }
  }

  private static boolean hasFlag(Path path) {
    return Files.exists(
        Files.isDirectory(path) ? path.resolve("_SUCCESS") : path.resolveSibling("_SUCCESS"));
  }

  /** Relative if the data lies in or beside the pipeline's folder, so that both can move. */
  private static String from(Path folder, Path landing) {
    Path parent = folder.getParent();
    if (parent == null || !landing.startsWith(parent)) {
      return landing.toString();
    }
    return landing.equals(folder) ? "." : folder.relativize(landing).toString();
  }

  private static String lastName(Path path) {
    return Objects.toString(path.getFileName(), "");
  }
}
