package io.tenon.jobs.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.row.Words;
import io.tenon.jobs.vector.BytesVector;
import io.tenon.jobs.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern. Unlike a regular expression, it never backtracks past the last {@code %}. */
final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final int[] steps;

  LikePattern(String pattern, String escape) {
    int[] written = pattern.codePoints().toArray();
    int count = 0;
    int at = 0;
    while (at < written.length) {
      int next = written[at++];
      if (escape.indexOf(next) >= 0 && at < written.length) {
        written[count++] = written[at++];
      } else {
        written[count++] = next == '_' ? ANY_ONE : next == '%' ? ANY_RUN : next;
      }
    }
    steps = Arrays.copyOf(written, count);
  }

  /** The pattern as a loop over UTF-8, unless it has a {@code _}, which needs whole characters. */
  StrictKernel.@Nullable Loop overBytes() {
    List<byte[]> pieces = new ArrayList<>();
    for (int from = 0, at = 0; at <= steps.length; at++) {
      if (at < steps.length && steps[at] == ANY_ONE) {
        return null;
      }
      if (at == steps.length || steps[at] == ANY_RUN) {
        pieces.add(new String(steps, from, at - from).getBytes(UTF_8));
        from = at + 1;
      }
    }
    return (arguments, rows, count, out) -> {
      if (!(arguments[0] instanceof BytesVector in)) {
        return false;
      }
      long[] result = ((LongVector) out).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        result[row] = matches(pieces, in.arrays[row], in.starts[row], in.ends[row]) ? 1 : 0;
      }
      return true;
    };
  }

  /**
   * The first piece must start the text and the last must end it. The others lie between, in order.
   */
  private static boolean matches(List<byte[]> pieces, byte[] text, int start, int end) {
    byte[] first = pieces.get(0);
    byte[] last = pieces.get(pieces.size() - 1);
    if (pieces.size() == 1) {
      return end - start == first.length && isAt(first, text, start);
    }
    int at = start + first.length;
    int limit = end - last.length;
    if (at > limit || !isAt(first, text, start) || !isAt(last, text, limit)) {
      return false;
    }
    for (int i = 1; i < pieces.size() - 1 && at <= limit; i++) {
      byte[] piece = pieces.get(i);
      at = find(piece, text, at, limit - piece.length) + piece.length;
    }
    return at <= limit;
  }

  /**
   * The first place of {@code piece} in a range, or one beyond {@code last}. It tests eight places
   * at once for the piece's first and last byte.
   */
  private static int find(byte[] piece, byte[] text, int from, int last) {
    if (piece.length == 0) {
      return from;
    }
    long head = EACH_BYTE * (piece[0] & 0xFF);
    long tail = EACH_BYTE * (piece[piece.length - 1] & 0xFF);
    int lastWord = text.length - piece.length - Long.BYTES;
    int at = from;
    while (at <= last) {
      if (at <= lastWord) {
        long differences =
            (Words.longLittleEndian(text, at) ^ head)
                | (Words.longLittleEndian(text, at + piece.length - 1) ^ tail);
        long zeroBytes = (differences - EACH_BYTE) & ~differences & (EACH_BYTE << 7);
        if (zeroBytes == 0) {
          at += Long.BYTES;
          continue;
        }
        at += Long.numberOfTrailingZeros(zeroBytes) / Byte.SIZE;
      }
      if (isAt(piece, text, at)) {
        return at;
      }
      at++;
    }
    return at;
  }

  private static boolean isAt(byte[] piece, byte[] text, int at) {
    return Words.equal(piece, 0, text, at, piece.length);
  }

  boolean matches(String text) {
    MeteredText meter = new MeteredText(text);
    int step = 0;
    int at = 0;
    int stepAfterRun = -1;
    int runEnd = 0;
    while (at < text.length()) {
      int next = text.codePointAt(at);
      if (step < steps.length && steps[step] == ANY_RUN) {
        stepAfterRun = ++step;
        runEnd = at;
      } else if (step < steps.length && (steps[step] == ANY_ONE || steps[step] == next)) {
        step++;
        at += Character.charCount(next);
      } else if (stepAfterRun < 0) {
        return false;
      } else {
        meter.spend(step - stepAfterRun);
        runEnd = text.offsetByCodePoints(runEnd, 1);
        at = runEnd;
        step = stepAfterRun;
      }
    }
    while (step < steps.length && steps[step] == ANY_RUN) {
      step++;
    }
    return step == steps.length;
  }
}
