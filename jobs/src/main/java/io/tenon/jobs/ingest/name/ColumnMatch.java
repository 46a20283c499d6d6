package io.tenon.jobs.ingest.name;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Pairs a file's columns with a schema's fields, each at most once and the closest spellings first.
 */
public final class ColumnMatch {
  private final List<Schema.Field> fields;
  private final int[] sources;
  private final boolean[] used;

  public ColumnMatch(List<String> headers, List<Schema.Field> fields) {
    this.fields = fields;
    sources = new int[fields.size()];
    used = new boolean[headers.size()];
    Arrays.fill(sources, -1);
    pair(headers, name -> name, field -> List.of(field.name()));
    pair(headers, name -> name);
    pair(headers, ColumnMatch::folded);
    pair(headers.stream().map(ColumnNames::spelled).toList(), ColumnMatch::folded);
    // A blank or repeated header has only the name that its place gives it.
    List<String> given = new ArrayList<>(ColumnNames.of(headers));
    for (int column = 0; column < given.size(); column++) {
      if (!headers.get(column).isEmpty() && ColumnNames.spelled(headers.get(column)).isEmpty()) {
        given.set(column, hasNoOriginal(given.get(column)) ? given.get(column) : "");
      }
    }
    pair(given, ColumnMatch::folded);
  }

  /** For each field, its column in the file, or -1. */
  public int[] sources() {
    return sources.clone();
  }

  /** The columns that no field takes. */
  public List<Integer> extraColumns() {
    return IntStream.range(0, used.length).filter(column -> !used[column]).boxed().toList();
  }

  /** The fields that no column fills. */
  public List<Schema.Field> missingFields() {
    return IntStream.range(0, sources.length)
        .filter(field -> sources[field] < 0)
        .mapToObj(fields::get)
        .toList();
  }

  /** A name such as column_2 says nothing of its header, unless no other header is on record. */
  private boolean hasNoOriginal(String name) {
    return fields.stream()
        .noneMatch(field -> field.name().equalsIgnoreCase(name) && field.doc() != null);
  }

  private void pair(List<String> headers, UnaryOperator<String> spelling) {
    pair(headers, spelling, ColumnMatch::names);
  }

  private void pair(
      List<String> headers,
      UnaryOperator<String> spelling,
      Function<Schema.Field, List<String>> names) {
    Map<String, Deque<Integer>> free = new HashMap<>();
    for (int field = 0; field < sources.length; field++) {
      for (String name : sources[field] < 0 ? names.apply(fields.get(field)) : List.<String>of()) {
        free.computeIfAbsent(spelling.apply(name), key -> new ArrayDeque<>()).add(field);
      }
    }
    for (int column = 0; column < used.length; column++) {
      Deque<Integer> candidates =
          headers.get(column).isEmpty() ? null : free.get(spelling.apply(headers.get(column)));
      while (!used[column] && candidates != null && !candidates.isEmpty()) {
        int field = candidates.remove();
        if (sources[field] < 0) {
          sources[field] = column;
          used[column] = true;
        }
      }
    }
  }

  private static List<String> names(Schema.Field field) {
    List<String> names = new ArrayList<>(field.aliases());
    names.add(field.name());
    if (field.doc() != null) {
      names.add(field.doc());
    }
    return names;
  }

  private static String folded(String name) {
    return Normalizer.normalize(name.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }
}
