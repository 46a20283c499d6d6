package io.tenon.compiler.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.WrongCallException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/** Parses a pipeline file into nodes, which keep each value as it was typed and its line. */
final class YamlFile {
  static final int MAX_BYTES = 1 << 20;
  static final int MAX_NESTING = 20;

  private YamlFile() {}

  static Entry read(Path file, Mistakes mistakes) throws IOException {
    byte[] content;
    try (InputStream in = Files.newInputStream(file)) {
      content = in.readNBytes(MAX_BYTES + 1);
    }
    if (content.length > MAX_BYTES) {
      throw new WrongCallException(file + " is larger than the limit of 1 MB for a pipeline file.");
    }
    LoadSettings settings = LoadSettings.builder().setBufferSize(MAX_BYTES + 1).build();
    try {
      requireShallow(
          new Parse(settings).parseInputStream(new ByteArrayInputStream(content)), mistakes);
      Optional<Node> top =
          new Compose(settings).composeInputStream(new ByteArrayInputStream(content));
      if (top.isPresent()) {
        return new Entry("the file", 1, top.get(), mistakes, "");
      }
      mistakes.add(0, "the file is empty. A pipeline needs a name and steps.");
    } catch (MarkedYamlEngineException e) {
      mistakes.add(line(e.getProblemMark()), "this is not YAML: " + explain(e, content));
    } catch (YamlEngineException e) {
      mistakes.add(
          0,
          e.getCause() instanceof CharacterCodingException
              ? "its encoding is not UTF-8. Save it in that charset."
              : "this is not YAML in the UTF-8 encoding: " + e.getMessage());
    }
    throw mistakes.failure();
  }

  static int line(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(0);
  }

  /** The composer recurses, so depth is measured on the parser's flat events first. */
  private static void requireShallow(Iterable<Event> events, Mistakes mistakes) {
    int depth = 0;
    for (Event event : events) {
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > MAX_NESTING) {
        mistakes.add(
            line(event.getStartMark()),
            "the nesting is deeper than the limit of " + MAX_NESTING + " levels.");
        throw mistakes.failure();
      }
    }
  }

  private static String explain(MarkedYamlEngineException failure, byte[] content) {
    String problem = failure.getProblem();
    int began = line(failure.getContextMark());
    String context =
        began == 0 || began == line(failure.getProblemMark())
            ? ""
            : " (" + failure.getContext() + " that starts on line " + began + ")";
    String hint =
        "Check the indentation, and put quotes around a value that holds { } [ ] , : or #.";
    if (problem.contains("TAB")) {
      hint = "Use spaces, not tabs.";
    } else if (problem.contains("another document")) {
      hint = "A file holds one pipeline.";
    } else if (new String(content, UTF_8).contains("\u00a0")) {
      hint =
          "The file has a non-breaking space, as in text copied from a web page. Type a plain one.";
    }
    return problem + context + ". " + hint;
  }
}
