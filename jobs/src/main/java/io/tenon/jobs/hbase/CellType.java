package io.tenon.jobs.hbase;

import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.expr.Types;
import io.tenon.jobs.row.ValueType;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/**
 * The declared type of a cell, or of a part of a row key, in someone else's table. Values are of
 * the Java classes that {@link Kind} names.
 *
 * @param asText whether a value is written out as text, rather than by HBase's {@code Bytes}
 */
record CellType(Base base, Schema schema, boolean asText) implements Serializable {
  private static final Pattern SYNTAX =
      Pattern.compile(
          "([a-z]+)\\s*(?:\\(\\s*(\\d{1,2})\\s*(?:,\\s*(\\d{1,2})\\s*)?\\))?(?:\\s+as\\s+(text|bytes))?");

  /** The types, with the width that {@code Bytes} gives them, or 0 where that varies. */
  enum Base {
    TEXT(0),
    BYTES(0),
    BOOLEAN(1),
    SHORT(Short.BYTES),
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES),
    DECIMAL(0),
    DATE(Integer.BYTES),
    TIMESTAMP(Long.BYTES);

    private final int width;

    Base(int width) {
      this.width = width;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads {@code TYPE [as text|bytes]}. {@code subject} starts a message about it. */
  static CellType parse(String text, String subject) {
    Matcher words = SYNTAX.matcher(text.toLowerCase(Locale.ROOT));
    if (!words.matches()) {
      throw new WrongCallException(
          subject + ": '" + text + "' is not a type such as text, int as text or long as bytes");
    }
    Base base = base(words.group(1), subject);
    String encoding = words.group(4);
    if (encoding == null && base != Base.TEXT && base != Base.BYTES) {
      throw new WrongCallException(
          String.format(
              "%s: say how it is stored: '%s as text', or '%s as bytes' for HBase's Bytes.toBytes",
              subject, text, text));
    }
    return new CellType(base, schema(base, words, subject), "text".equals(encoding));
  }

  /** How many bytes every value has, or 0 where that varies. */
  int width() {
    return asText ? 0 : base.width;
  }

  /** Whether any bytes at all may be part of a value. */
  boolean isFree() {
    return base == Base.TEXT || base == Base.BYTES;
  }

  String describe() {
    String type = base == Base.DECIMAL ? ValueType.of(schema).describe() : base.word();
    return isFree() ? type : type + (asText ? " as text" : " as bytes");
  }

  private static Base base(String word, String subject) {
    List<String> known = Stream.of(Base.values()).map(Base::word).toList();
    String usual =
        Map.of("string", "text", "bigint", "long", "binary", "bytes").getOrDefault(word, word);
    if (!known.contains(usual)) {
      throw new WrongCallException(
          subject + ": unknown type '" + word + "'. " + Near.hint(word, known, "types"));
    }
    return Base.values()[known.indexOf(usual)];
  }

  private static Schema schema(Base base, Matcher words, String subject) {
    int precision = words.group(2) == null ? 0 : Integer.parseInt(words.group(2));
    int scale = words.group(3) == null ? 0 : Integer.parseInt(words.group(3));
    boolean sized = precision > 0 && precision <= Types.MAX_PRECISION && scale <= precision;
    if (base == Base.DECIMAL ? !sized : words.group(2) != null) {
      throw new WrongCallException(
          subject + ": a decimal, and no other type, takes (DIGITS,SCALE), with up to 38 digits");
    }
    return switch (base) {
      case TEXT -> Schema.create(Schema.Type.STRING);
      case SHORT -> Schema.create(Schema.Type.INT);
      case DECIMAL -> Types.decimal(precision, scale).value();
      case DATE -> Types.DATE.value();
      case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      default -> Schema.create(Schema.Type.valueOf(base.name()));
    };
  }
}
