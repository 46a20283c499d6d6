package io.tenon.jobs.engine;

import io.tenon.jobs.row.Schemas;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** Carries objects between a driver and its own tasks. Nothing in this form outlives a run. */
final class Wire {
  private static final Pattern ALLOWED =
      Pattern.compile(
          "\\[+[A-Z]|(\\[+L)?(io\\.tenon|org\\.apache\\.avro|java\\.(lang|util|math|time|net))\\..*");

  private Wire() {}

  static byte[] pack(Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new SchemasAsText(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  static <T> T unpack(InputStream source, Class<T> type) throws IOException {
    try (InputStream bytes = source;
        ObjectInputStream in = new OwnClassesOnly(bytes)) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("The driver and its tasks run different builds of Tenon", e);
    }
  }

  /** Base64 also keeps Hadoop from expanding {@code ${...}} in users' text. */
  static void put(Configuration configuration, String key, Serializable value) throws IOException {
    configuration.set(key, Base64.getEncoder().encodeToString(pack(value)));
  }

  static <T> T take(Configuration configuration, String key, Class<T> type) throws IOException {
    return unpack(
        new ByteArrayInputStream(Base64.getDecoder().decode(configuration.getRaw(key))), type);
  }

  /** The objects that serializing a value writes. For a schema: its serial form, then its text. */
  static List<Object> objectsOf(Object value) throws IOException {
    try (Recorder recorder = new Recorder()) {
      recorder.writeObject(value);
      return recorder.written;
    }
  }

  private record SchemaJson(String text) implements Serializable {
    private static final int MOST_KNOWN = 512;

    /** The steps of a stage repeat their schemas, and so do the tasks of one JVM. */
    private static final Map<String, Schema> KNOWN = new ConcurrentHashMap<>();

    Object readResolve() {
      if (KNOWN.size() > MOST_KNOWN) {
        KNOWN.clear();
      }
      return KNOWN.computeIfAbsent(text, Schemas::parseLeniently);
    }
  }

  /** Replaces Avro's own serial form of a schema, which is read back with a strict parser. */
  private static final class SchemasAsText extends ObjectOutputStream {
    private final Class<?> schemaForm =
        objectsOf(Schema.create(Schema.Type.NULL)).get(0).getClass();

    SchemasAsText(OutputStream target) throws IOException {
      super(target);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
      return value.getClass() == schemaForm
          ? new SchemaJson((String) objectsOf(value).get(1))
          : value;
    }
  }

  private static final class Recorder extends ObjectOutputStream {
    private final List<Object> written = new ArrayList<>();

    private Recorder() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      written.add(value);
      return value;
    }
  }

  private static final class OwnClassesOnly extends ObjectInputStream {
    OwnClassesOnly(InputStream source) throws IOException {
      super(source);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description)
        throws IOException, ClassNotFoundException {
      if (!ALLOWED.matcher(description.getName()).matches()) {
        throw new InvalidClassException(description.getName(), "not a class that tasks exchange");
      }
      return super.resolveClass(description);
    }
  }
}
