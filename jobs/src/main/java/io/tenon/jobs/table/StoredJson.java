package io.tenon.jobs.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The JSON records that Tenon stores beside data. Each starts with the version of its format. */
public final class StoredJson {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final String VERSION = "format_version";

  private StoredJson() {}

  /** A file that is not the record that its name promises. */
  public static final class Damaged extends RunFailedException {
    private Damaged(Path file, Throwable cause) {
      super(
          Locations.show(file)
              + " is damaged, or was not written by Tenon. Remove its folder and run again.",
          cause);
    }
  }

  public static ObjectNode start(int version) {
    return MAPPER.createObjectNode().put(VERSION, version);
  }

  public static byte[] bytes(ObjectNode record) throws IOException {
    String text = MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(record);
    return (text + "\n").getBytes(UTF_8);
  }

  /**
   * Reads the record in {@code file}, if there is one. A version above {@code known} is refused.
   */
  public static <T> Optional<T> read(
      FileSystem fileSystem, Path file, int known, Function<JsonNode, T> convert)
      throws IOException {
    Optional<byte[]> content = Locations.read(fileSystem, file);
    if (content.isEmpty()) {
      return Optional.empty();
    }
    try {
      JsonNode record = MAPPER.readTree(content.get());
      int version = record.required(VERSION).asInt();
      if (version > known) {
        throw new RunFailedException(
            String.format(
                "%s has format version %s, and this Tenon reads up to %s. Upgrade Tenon.",
                Locations.show(file), version, known));
      }
      return Optional.of(convert.apply(record));
    } catch (JacksonException | IllegalArgumentException | DateTimeException e) {
      throw new Damaged(file, e);
    }
  }

  public static String text(JsonNode record, String field) {
    return record.required(field).asText();
  }

  public static long number(JsonNode record, String field) {
    return record.required(field).asLong();
  }

  public static Instant instant(JsonNode record, String field) {
    return Instant.parse(text(record, field));
  }
}
