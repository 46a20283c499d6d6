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
import java.lang.reflect.Field;
import java.util.Base64;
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

  private record SchemaJson(String text) implements Serializable {
    Object readResolve() {
      return Schemas.parseLeniently(text);
    }
  }

  /** Replaces Avro's own serial form of a schema, which is read back with a strict parser. */
  private static final class SchemasAsText extends ObjectOutputStream {
    SchemasAsText(OutputStream target) throws IOException {
      super(target);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
      if (!value.getClass().getName().equals(Schema.class.getName() + "$SerializableSchema")) {
        return value;
      }
      try {
        Field text = value.getClass().getDeclaredField("schemaString");
        text.setAccessible(true);
        return new SchemaJson((String) text.get(value));
      } catch (ReflectiveOperationException e) {
        throw new IOException("Avro's serial form of a schema has changed", e);
      }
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
