package io.tenon.jobs.ingest.infer;

import io.tenon.jobs.ingest.infer.Evidence.Form;
import io.tenon.jobs.ingest.source.Reading;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.ingest.value.CellWriter;
import io.tenon.jobs.ingest.value.JsonValues.Items;
import io.tenon.jobs.ingest.value.JsonValues.Members;
import io.tenon.jobs.ingest.value.JsonValues.Scalar;
import io.tenon.jobs.ingest.value.JsonValues.Value;
import io.tenon.jobs.ingest.value.MomentText;
import io.tenon.jobs.ingest.value.NumberText;
import io.tenon.jobs.ingest.value.Spelling;
import org.jspecify.annotations.Nullable;

/** Adds the values of one segment to the evidence, reading them as loading will. */
final class Witness {
  /** After this many values that are text, a column's others change neither its type nor a note. */
  private static final int SETTLED = 1000;

  private static final int LONG_DIGITS = 19;

  private final Segment segment;
  private final NumberText number;
  private final NumberText jsonNumber;
  private final MomentText moment;
  private final boolean patterned;

  /** Spreadsheets delimit by semicolons where the comma is the decimal mark. */
  private final boolean semicolons;

  private long line;
  private int keys;

  Witness(Segment segment, Reading reading) {
    Spelling spelling = reading.spelling();
    semicolons = reading.dialect().delimiter().equals(";");
    this.segment = segment;
    number = new NumberText(spelling);
    jsonNumber = new NumberText(spelling.withPoint());
    moment = new MomentText(spelling);
    patterned =
        !(spelling.datePattern() + spelling.timePattern() + spelling.timestampPattern()).isEmpty();
  }

  /** Gives the line of the values that follow. */
  void moveTo(long nextLine) {
    line = nextLine;
  }

  void cell(char[] text, int from, int to, Evidence evidence) {
    int start = from;
    int end = to;
    while (start < end && CellWriter.isSpace(text[start])) {
      start++;
    }
    while (start < end && CellWriter.isSpace(text[end - 1])) {
      end--;
    }
    if (start == end) {
      return;
    }
    if (evidence.count(Form.TEXT) > SETTLED) {
      evidence.add(Form.TEXT);
    } else if (!patterned || !addMoment(text, start, end, evidence)) {
      boolean numeric = number.read(text, start, end);
      if (numeric && !number.isLikeCode() && !number.isAmbiguous() && !isIdentifier()) {
        addNumber(number, evidence);
      } else if (numeric || !addMoment(text, start, end, evidence)) {
        addWord(new String(text, start, end - start), numeric, evidence);
      }
    }
  }

  /** A JSON string is never taken for a number or a boolean, since JSON has its own. */
  void json(@Nullable Value value, Evidence evidence) {
    if (value instanceof Members object) {
      evidence.add(Form.OBJECT);
      object
          .byKey()
          .forEach(
              (key, member) ->
                  json(member, evidence.members.computeIfAbsent(key, absent -> newKey())));
    } else if (value instanceof Items array) {
      evidence.add(Form.ARRAY);
      array.values().forEach(item -> json(item, evidence.items()));
    } else if (value instanceof Scalar scalar) {
      char[] text = scalar.text().toCharArray();
      if (scalar.isString()) {
        if (text.length == 0 || !addMoment(text, 0, text.length, evidence)) {
          evidence.add(Form.TEXT);
        }
      } else if (jsonNumber.read(text, 0, text.length)) {
        addNumber(jsonNumber, evidence);
      } else if (scalar.isBoolean()) {
        evidence.add(Form.BOOLEAN);
      } else {
        evidence.add(NumberText.special(scalar.text()) == null ? Form.TEXT : Form.NOT_FINITE);
      }
    }
  }

  private Evidence newKey() {
    if (++keys > Cells.MOST_COLUMNS) {
      throw segment.failure(
          line,
          "the objects pass the limit of "
              + Cells.MOST_COLUMNS
              + " different keys. If keys are data, give a --schema with a map.");
    }
    return new Evidence();
  }

  private boolean isIdentifier() {
    return number.scale() == 0 && isBeyondLong(number);
  }

  private static boolean isBeyondLong(NumberText read) {
    int whole = read.digits() - read.scale();
    return whole > LONG_DIGITS
        || (whole == LONG_DIGITS && read.exact().toBigInteger().bitLength() >= Long.SIZE);
  }

  private void addNumber(NumberText read, Evidence evidence) {
    evidence.add(Form.NUMBER);
    evidence.wholeDigits = Math.max(evidence.wholeDigits, read.digits() - read.scale());
    evidence.scale = Math.max(evidence.scale, read.scale());
    evidence.digits = Math.max(evidence.digits, read.digits());
    evidence.pointIsCertain |= read.scale() > 0 && !(semicolons && read.mayGroupByPoint());
    evidence.beyondLong |= isBeyondLong(read) || read.hasExponent();
  }

  private boolean addMoment(char[] text, int start, int end, Evidence evidence) {
    if (moment.readTime(text, start, end) && !moment.isLikeCode()) {
      evidence.add(Form.TIME);
    } else if (moment.readDated(text, start, end) && !moment.isLikeCode()) {
      Form timestamp = moment.hasZone() ? Form.ZONED_TIMESTAMP : Form.CLOCK_TIMESTAMP;
      evidence.add(moment.hasTime() ? timestamp : Form.DATE);
    } else {
      if (!moment.problem().isEmpty() && evidence.wantsExample()) {
        offer(new String(text, start, end - start), moment.problem(), evidence);
      }
      return false;
    }
    long nanos = moment.nanoOfDay();
    evidence.secondDigits =
        Math.max(evidence.secondDigits, nanos % 1_000_000 == 0 ? 0 : nanos % 1_000 == 0 ? 6 : 9);
    return true;
  }

  private void addWord(String word, boolean numeric, Evidence evidence) {
    if (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")) {
      evidence.add(Form.BOOLEAN);
      return;
    }
    evidence.add(NumberText.special(word) == null ? Form.TEXT : Form.NOT_FINITE);
    if (evidence.wantsExample()) {
      offer(word, advice(word, numeric), evidence);
    }
  }

  private String advice(String word, boolean numeric) {
    if (numeric) {
      return number.isAmbiguous() ? NumberText.AMBIGUOUS : "";
    }
    return word.indexOf(',') > 0 && word.matches("-?\\d{1,3}(\\d*|([. \u00A0\u202F]\\d{3})+),\\d+")
        ? "may have a decimal comma: give --decimal-comma"
        : "";
  }

  private void offer(String text, String advice, Evidence evidence) {
    if (evidence.example == null || !advice.isEmpty()) {
      evidence.offer(
          new Evidence.Example(
              text.substring(0, Math.min(text.length(), 100)),
              segment.fileName() + ", line " + line,
              advice));
    }
  }
}
