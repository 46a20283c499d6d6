package io.tenon.jobs.history;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.Skipper;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.Conversion;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.avro.Schema;

/**
 * Rewrites a value in the one encoding that all values equal to it get. Avro allows several: the
 * bits of NaN, the sign of zero, padded decimals, arrays in blocks, and maps in any order.
 */
final class Canonical {
  private final Map<String, Conversion> records = new HashMap<>();

  private Canonical() {}

  static Conversion of(Schema type) {
    return new Canonical().build(type);
  }

  /** Whether there is certainly nothing to rewrite. */
  static boolean hasOneForm(Schema type) {
    return switch (type.getType()) {
      case FLOAT, DOUBLE, ARRAY, MAP, RECORD -> false;
      case BYTES -> ValueType.of(type).kind() != Kind.DECIMAL;
      case UNION -> type.getTypes().stream().allMatch(Canonical::hasOneForm);
      default -> true;
    };
  }

  private Conversion build(Schema type) {
    if (hasOneForm(type)) {
      Skipper skipper = Skipper.of(type);
      return (in, out) -> {
        int length = skipper.skip(in.array(), in.position()) - in.position();
        out.write(in.array(), in.position(), length);
        in.skip(length);
      };
    }
    return switch (type.getType()) {
      case FLOAT ->
          (in, out) ->
              out.writeFloat(Float.intBitsToFloat(Float.floatToIntBits(in.readFloat() + 0f)));
      case DOUBLE ->
          (in, out) ->
              out.writeDouble(
                  Double.longBitsToDouble(Double.doubleToLongBits(in.readDouble() + 0.0)));
      case BYTES -> Canonical::decimal;
      case UNION -> union(type.getTypes().stream().map(this::build).toList());
      case RECORD -> record(type);
      case ARRAY -> array(build(type.getElementType()));
      default -> map(build(type.getValueType()));
    };
  }

  private static void decimal(ByteCursor in, ByteSink out) {
    byte[] digits = in.readBytes(in.readInt());
    byte[] shortest = digits.length == 0 ? new byte[1] : new BigInteger(digits).toByteArray();
    out.writeSized(shortest, 0, shortest.length);
  }

  private static Conversion union(List<Conversion> branches) {
    return (in, out) -> {
      int branch = in.readInt();
      out.writeLong(branch);
      branches.get(branch).convert(in, out);
    };
  }

  private Conversion record(Schema type) {
    Conversion known = records.get(type.getFullName());
    if (known != null) {
      return known;
    }
    List<Conversion> fields = new ArrayList<>();
    Conversion record = (in, out) -> fields.forEach(field -> field.convert(in, out));
    records.put(type.getFullName(), record);
    type.getFields().forEach(field -> fields.add(build(field.schema())));
    return record;
  }

  private static Conversion array(Conversion item) {
    return (in, out) -> {
      ByteSink items = new ByteSink();
      long count = forEachItem(in, () -> item.convert(in, items));
      writeBlock(count, items, out);
    };
  }

  private static Conversion map(Conversion value) {
    return (in, out) -> {
      SortedMap<String, ByteSink> entries = new TreeMap<>();
      forEachItem(
          in,
          () -> {
            ByteSink entry = new ByteSink(32);
            entries.put(in.readText(), entry);
            value.convert(in, entry);
          });
      ByteSink items = new ByteSink();
      entries.forEach(
          (key, entry) -> {
            items.writeText(key);
            items.write(entry.array(), 0, entry.length());
          });
      writeBlock(entries.size(), items, out);
    };
  }

  private static long forEachItem(ByteCursor in, Runnable read) {
    long total = 0;
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.readLong(); // A negative count is followed by the block's size in bytes.
      }
      for (long i = Math.abs(count); i > 0; i--) {
        read.run();
        total++;
      }
    }
    return total;
  }

  private static void writeBlock(long count, ByteSink items, ByteSink out) {
    if (count > 0) {
      out.writeLong(count);
      out.write(items.array(), 0, items.length());
    }
    out.writeLong(0);
  }
}
