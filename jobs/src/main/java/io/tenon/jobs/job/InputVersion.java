package io.tenon.jobs.job;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.table.Digests;
import io.tenon.jobs.table.InputIdentity;
import io.tenon.jobs.table.Listing;
import io.tenon.jobs.table.SchemaText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One input as it is at one moment. What is read later is this version, or the run fails.
 *
 * @param listing its files, unless it has none that Tenon lists
 * @param content a schema file's bytes
 */
record InputVersion(
    JobInput input, String identity, Optional<Listing> listing, Optional<ByteBuffer> content) {
  private static final int MAX_SCHEMA_BYTES = 16 << 20;

  static InputVersion of(Configuration configuration, JobInput input, Consumer<String> warnings)
      throws IOException {
    if (input.isOutside()) {
      return unlisted(input, "outside-" + UUID.randomUUID());
    }
    if (input.empty() != null) {
      return unlisted(input, "empty");
    }
    return switch (input.form()) {
      case TABLE -> listed(input, Listing.ofTables(configuration, input.path(), warnings));
      case TEXT -> listed(input, Listing.ofFiles(configuration, input.path(), warnings));
      case SCHEMA -> schemaFile(configuration, input);
      case DATED_TABLES -> unlisted(input, "dated");
    };
  }

  boolean isGone() {
    return listing.map(Listing::isEmpty).orElse(false);
  }

  InputIdentity recorded() {
    // A password in a URI stays out of the manifest.
    String path = input.path().replaceFirst("://[^/@]*:[^/@]*@", "://");
    return new InputIdentity(input.flag(), path, identity);
  }

  /** The schema in a schema file. */
  Schema schema() {
    ByteBuffer bytes =
        content.orElseThrow(
            () ->
                new WrongCallException("--" + input.flag() + ": there is no file " + input.path()));
    byte[] text = new byte[bytes.remaining()];
    bytes.duplicate().get(text);
    return SchemaText.parse(text, input.path());
  }

  private static InputVersion schemaFile(Configuration configuration, JobInput input)
      throws IOException {
    Path path = Locations.qualify(configuration, input.path());
    FileSystem fileSystem = path.getFileSystem(configuration);
    Optional<FileStatus> file = Locations.status(fileSystem, path).filter(FileStatus::isFile);
    if (file.isPresent() && file.get().getLen() > MAX_SCHEMA_BYTES) {
      throw new WrongCallException(input.path() + " is larger than a schema file's limit of 16 MB");
    }
    Optional<byte[]> bytes = file.isEmpty() ? Optional.empty() : Locations.read(fileSystem, path);
    String identity = bytes.map(content -> "content-" + Digests.of(content)).orElse("missing");
    return new InputVersion(input, identity, Optional.empty(), bytes.map(ByteBuffer::wrap));
  }

  private static InputVersion listed(JobInput input, Listing listing) {
    return new InputVersion(input, listing.identity(), Optional.of(listing), Optional.empty());
  }

  private static InputVersion unlisted(JobInput input, String identity) {
    return new InputVersion(input, identity, Optional.empty(), Optional.empty());
  }
}
