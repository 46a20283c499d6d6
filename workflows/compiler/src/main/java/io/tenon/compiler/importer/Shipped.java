package io.tenon.compiler.importer;

import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The schemas and queries that are written beside the new pipeline file. */
final class Shipped {
  final Map<String, String> files = new LinkedHashMap<>();

  private final Given given;

  Shipped(Given given) {
    this.given = given;
  }

  /** Takes a file over, and gives its new name. If it cannot be found, that is a wrong call. */
  String take(String path) throws IOException {
    return add(path.substring(path.lastIndexOf('/') + 1), content(path));
  }

  String content(String path) throws IOException {
    Optional<String> content = given.content(path);
    return content.orElseThrow(
        () ->
            new WrongCallException(
                "its file " + path + " is not here. Download it, and give it too"));
  }

  String add(String wanted, String content) {
    String plain = wanted.replaceAll("[^\\w.-]+", "_").replaceFirst("^\\.", "_");
    String name = plain;
    for (int copy = 2;
        name.equals(PipelineImport.FILE) || !files.getOrDefault(name, content).equals(content);
        copy++) {
      name = copy + "-" + plain;
    }
    files.put(name, content);
    return name;
  }
}
