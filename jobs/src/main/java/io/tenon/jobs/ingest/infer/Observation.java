package io.tenon.jobs.ingest.infer;

import io.tenon.jobs.ingest.source.DataRows;
import io.tenon.jobs.ingest.source.FileHead;
import io.tenon.jobs.ingest.source.HeadDiagnosis;
import io.tenon.jobs.ingest.source.Reading;
import io.tenon.jobs.ingest.text.Cells;
import io.tenon.jobs.ingest.text.Segment;
import io.tenon.jobs.ingest.value.BadValueException;
import io.tenon.jobs.print.Terminal;
import java.io.IOException;
import java.io.Serializable;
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
  final Set<String> notes = new LinkedHashSet<>();

  /** Where and why the first line that is no JSON object failed. */
  String badJson = "";

  /** Reads all rows. Those of the wrong shape say nothing: loading will reject them. */
  static Observation of(
      List<Segment> segments, Reading reading, Configuration configuration, DataRows.Pulse pulse)
      throws IOException {
    Observation observation = new Observation();
    for (Segment segment : segments) {
      try (DataRows rows = new DataRows(segment, reading, configuration, pulse)) {
        if (reading.json()) {
          observation.addObjects(segment, rows, reading);
        } else {
          observation.addRows(segment, rows, reading);
        }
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
    if (line != null && layouts.isEmpty() && segment.start() == 0) {
      doubtHeader(header, segment, witness);
    }
    Evidence[] columns = columns(header, segment.fileName()).toArray(Evidence[]::new);
    String nullText = reading.nullText();
    char[] nothing = nullText == null ? new char[0] : nullText.toCharArray();
    for (Cells row = rows.next(); row != null; row = rows.next()) {
      if (row.count() == columns.length && !rows.repeatsHeader(row)) {
        witness.moveTo(row.line());
        addRow(row, nothing, witness, columns);
      }
    }
  }

  private static void addRow(Cells row, char[] nullText, Witness witness, Evidence[] columns) {
    for (int cell = 0; cell < columns.length; cell++) {
      if (!row.is(cell, nullText)) {
        witness.cell(row.characters(), row.start(cell), row.end(cell), columns[cell]);
      }
    }
  }

  private void doubtHeader(List<String> header, Segment segment, Witness witness) {
    for (String name : header) {
      Evidence evidence = new Evidence();
      witness.cell(name.toCharArray(), 0, name.length(), evidence);
      if (evidence.total() > evidence.count(Evidence.Form.TEXT)) {
        notes.add(
            "The header of "
                + segment.fileName()
                + " has the name "
                + Terminal.quoted(name)
                + ". If that row is data, give --no-header.");
        return;
      }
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
