package io.tenon.compiler.importer;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.sql.Script;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The files that {@code tenon import} is given, and the schemas and scripts beside them. */
final class Given {
  private static final long MOST_BYTES = 32 << 20;

  final List<FoundWorkflow> workflows = new ArrayList<>();
  final List<FoundCoordinator> coordinators = new ArrayList<>();

  private final List<Path> files;
  private final Notes notes;
  private final Map<String, String> exported = new HashMap<>();

  Given(List<Path> files, Notes notes) throws IOException {
    this.files = files.stream().map(file -> file.toAbsolutePath().normalize()).distinct().toList();
    this.notes = notes;
    for (Path file : this.files) {
      if (!Files.isRegularFile(file)) {
        throw new WrongCallException(
            "There is no file "
                + file
                + ". Give Hue's export, or a workflow.xml and its coordinator.xml.");
      }
      requireSmall(file);
      if (endsIn(file, ".json")) {
        readExport(file);
      } else if (endsIn(file, ".xml")) {
        readXml(file);
      } else if (!endsIn(file, ".properties", ".avsc", ".sql", ".hql", ".q")) {
        notes.leftOut(
            file.toString(), "unless a step names it, its ending is none that import reads");
      }
    }
  }

  /** A schema or a script: from an export, among the given files, or at that path beside one. */
  Optional<String> content(String path) throws IOException {
    if (exported.containsKey(path)) {
      return Optional.of(exported.get(path));
    }
    String name = path.substring(path.lastIndexOf('/') + 1);
    String inside = path.startsWith("/") || path.contains(":") || path.contains("..") ? name : path;
    Optional<Path> found =
        Stream.concat(
                files.stream().filter(file -> file.endsWith(name)),
                Stream.of(inside, inside.replaceFirst("^workflow/", ""), name)
                    .flatMap(relative -> files.stream().map(file -> file.resolveSibling(relative))))
            .filter(Files::isRegularFile)
            .findFirst();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    requireSmall(found.get());
    return Optional.of(Script.decode(name, Files.readAllBytes(found.get())));
  }

  private void readExport(Path file) throws IOException {
    try {
      JsonNode documents = new ObjectMapper().readTree(file.toFile());
      if (!documents.at("/0/fields").has("data")) {
        throw new WrongCallException(file + " is no export of Hue's documents.");
      }
      HueExport export = new HueExport(documents, notes);
      workflows.addAll(export.workflows);
      coordinators.addAll(export.coordinators);
      exported.putAll(export.shippedFiles);
    } catch (JacksonException e) {
      throw new WrongCallException(file + " is not JSON: " + e.getOriginalMessage(), e);
    }
  }

  private void readXml(Path file) throws IOException {
    Element root;
    try {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = parsers.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      root = parser.parse(file.toFile()).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      String line =
          e instanceof SAXParseException place ? ", line " + place.getLineNumber() + "," : "";
      throw new WrongCallException(file + line + " is not XML: " + e.getMessage(), e);
    }
    switch (root.getLocalName()) {
      case "workflow-app" -> workflows.add(OozieXml.workflow(root, submitted(file), notes));
      case "coordinator-app" -> coordinators.add(OozieXml.coordinator(root, submitted(file)));
      default ->
          notes.leftOut(
              file.toString(),
              "it is a " + root.getLocalName() + ", and neither a workflow nor a coordinator");
    }
  }

  /** The values of the {@code job.properties} beside it, and over them those that were given. */
  private Map<String, String> submitted(Path xml) throws IOException {
    Properties properties = new Properties();
    for (Path file :
        Stream.concat(Stream.of(xml.resolveSibling("job.properties")), files.stream()).toList()) {
      if (endsIn(file, ".properties") && Files.isRegularFile(file)) {
        requireSmall(file);
        try (InputStream in = Files.newInputStream(file)) {
          properties.load(in);
        } catch (IllegalArgumentException e) {
          throw new WrongCallException(file + " cannot be read: " + e.getMessage(), e);
        }
      }
    }
    Map<String, String> values = new HashMap<>();
    properties
        .stringPropertyNames()
        .forEach(name -> values.put(name, properties.getProperty(name).strip()));
    return values;
  }

  private static void requireSmall(Path file) throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new WrongCallException(file + " is larger than the limit of 32 MB.");
    }
  }

  private static boolean endsIn(Path file, String... endings) {
    return Stream.of(endings).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
  }
}
