package io.tenon.jobs.ingest.infer;

import io.tenon.jobs.format.ReadProgress;
import io.tenon.jobs.ingest.infer.Evidence.Form;
import io.tenon.jobs.ingest.source.DataRows;
import io.tenon.jobs.ingest.source.EscapeSigns;
import io.tenon.jobs.ingest.source.FileHead;
import io.tenon.jobs.ingest.source.HeadDiagnosis;
import io.tenon.jobs.ingest.source.Reading;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.ingest.value.BadValueException;
import io.tenon.jobs.ingest.value.CellWriter;
import io.tenon.jobs.print.Terminal;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** The evidence from some segments: for each header that they have, or for their JSON objects. */
final class Observation implements Serializable {
  /** The columns under one header, and the first file that had it. */
  record Layout(String file, List<Evidence> columns) implements Serializable {}

  final Map<List<String>, Layout> layouts = new LinkedHashMap<>();
  final Evidence objects = new Evidence();
  final List<EscapeSigns.Finding> escapes = new ArrayList<>();
  final Set<String> notes = new LinkedHashSet<>();

  /** Where and why the first line that is no JSON object failed. */
  String badJson = "";

  /** The refusal for the first header that looks like the row below it. */
  String headerLikeData = "";

  /** Reads all rows. Those of the wrong shape say nothing: loading will reject them. */
  static Observation of(
      List<Segment> segments, Reading reading, Configuration configuration, ReadProgress progress)
      throws IOException {
    Observation observation = new Observation();
    for (Segment segment : segments) {
      try (DataRows rows = new DataRows(segment, reading, configuration, progress)) {
        if (reading.json()) {
          observation.addObjects(segment, rows, reading);
        } else {
          observation.addRows(segment, rows, reading);
        }
        observation.escapes.addAll(rows.escapeSigns());
      }
    }
    return observation;
  }

  void merge(Observation other) {
    other.layouts.forEach(
        (header, layout) -> {
          List<Evidence> columns = columns(header, layout.file());
          IntStream.range(0, header.size())
              .forEach(column -> columns.get(column).merge(layout.columns().get(column)));
        });
    objects.merge(other.objects);
    escapes.addAll(other.escapes);
    headerLikeData = headerLikeData.isEmpty() ? other.headerLikeData : headerLikeData;
    notes.addAll(other.notes);
    badJson = badJson.isEmpty() ? other.badJson : badJson;
  }

  private void addObjects(Segment segment, DataRows rows, Reading reading) throws IOException {
    Witness witness = new Witness(segment, reading);
    for (Cells row = rows.next(); row != null; row = rows.next()) {
      try {
        witness.moveTo(row.line());
        witness.json(reading.object(row), objects);
      } catch (BadValueException e) {
        badJson =
            badJson.isEmpty()
                ? segment.fileName() + ", line " + row.line() + ": " + e.reason()
                : badJson;
      }
    }
  }

  private void addRows(Segment segment, DataRows rows, Reading reading) throws IOException {
    FileHead head = rows.head();
    new HeadDiagnosis(head, reading).refuseDoubtfulShape();
    FileHead.Line line = head.header();
    List<String> header = line == null ? Collections.nCopies(head.usualWidth(), "") : line.names();
    if (header.isEmpty()) {
      return;
    }
    Witness witness = new Witness(segment, reading);
    if (line != null && !reading.headerPlaced() && segment.start() == 0) {
      doubtHeader(head, line, witness);
    }
    Evidence[] columns = columns(header, segment.fileName()).toArray(Evidence[]::new);
    for (Cells row = rows.next(); row != null; row = rows.next()) {
      if (row.count() == columns.length && !rows.repeatsHeader(row)) {
        witness.moveTo(row.line());
        addRow(row, witness, columns);
      }
    }
  }

  private static void addRow(Cells row, Witness witness, Evidence[] columns) {
    for (int cell = 0; cell < columns.length; cell++) {
      if (!row.isNull(cell)) {
        witness.cell(row.characters(), row.start(cell), row.end(cell), columns[cell]);
      }
    }
  }

  /**
   * A header with a number or a date may be data, unless one of its names could not be a value of
   * its column, as {@code n} above {@code 5}.
   */
  private void doubtHeader(FileHead head, FileHead.Line header, Witness witness) {
    List<String> names = header.names();
    List<String> below = head.rows().isEmpty() ? List.of() : head.rows().get(0).names();
    String value = null;
    boolean alike = below.size() == names.size();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      Set<Form> forms = witness.forms(name);
      // Years are common as the names of columns.
      if (value == null
          && !Set.of(Form.TEXT, Form.NOT_FINITE).containsAll(forms)
          && !name.matches("(19|20)\\d\\d")) {
        value = Terminal.quoted(name);
      }
      if (alike && !name.isBlank() && !CellWriter.isLikeNull(name)) {
        Set<Form> under = witness.forms(below.get(column));
        alike = under.contains(Form.TEXT) || forms.containsAll(under);
      }
    }
    String file = head.file().fileName();
    if (value != null && alike && headerLikeData.isEmpty()) {
      headerLikeData =
          file
              + ", line "
              + header.number()
              + ": the header looks like the row below it, with the name "
              + value
              + ". If it is data, give --no-header. If it is the header, say so with --skip-lines 0.";
    } else if (value != null) {
      notes.add(
          "The header of "
              + file
              + " has the name "
              + value
              + ". If that row is data, give --no-header.");
    }
  }

  private List<Evidence> columns(List<String> header, String file) {
    return layouts
        .computeIfAbsent(
            header,
            absent ->
                new Layout(file, Stream.generate(Evidence::new).limit(header.size()).toList()))
        .columns();
  }
}
