package io.tenon.jobs.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.util.Bytes;

/** Builds the row keys of someone else's table from key columns in Avro's encoding. */
final class OutsideKeys {
  private final List<CellCodec> parts;
  private final byte[] separator;
  private final boolean[] endsAtSeparator;

  OutsideKeys(Declaration declared) {
    List<CellType> types = declared.key().stream().map(Declaration.KeyPart::type).toList();
    parts = types.stream().map(CellCodec::new).toList();
    separator = declared.separator().getBytes(UTF_8);
    endsAtSeparator = new boolean[types.size()];
    for (int i = 0; i < types.size(); i++) {
      endsAtSeparator[i] =
          types.get(i).isFree() && types.stream().skip(i + 1L).anyMatch(CellType::isFree);
    }
  }

  /**
   * The row key, unless no row can have these values. Of several text parts only the last may hold
   * the separator, or ("a,", "b") would find the row of ("a", ",b").
   */
  Optional<byte[]> rowKey(byte[] values) {
    ByteCursor in = new ByteCursor().at(values, 0);
    ByteSink out = new ByteSink(values.length + Long.BYTES);
    for (int i = 0; i < parts.size(); i++) {
      byte[] part = parts.get(i).keyPart(in);
      if (endsAtSeparator[i]
          && Bytes.indexOf(Bytes.add(part, separator), separator) < part.length) {
        return Optional.empty();
      }
      if (i > 0) {
        out.write(separator);
      }
      out.write(part);
    }
    return out.length() == 0 || out.length() > HConstants.MAX_ROW_LENGTH
        ? Optional.empty()
        : Optional.of(out.toByteArray());
  }
}
