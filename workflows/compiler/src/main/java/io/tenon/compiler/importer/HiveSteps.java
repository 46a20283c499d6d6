package io.tenon.compiler.importer;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Placeholder;
import io.tenon.jobs.sql.Script;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Hive actions into {@code sql} steps, which read each other where their scripts did. */
final class HiveSteps {
  private static final Pattern DATABASE = Pattern.compile("jdbc:hive2://[^/]*/(\\w+).*");
  private static final Period ANY_DAY = Period.ofDay(LocalDate.EPOCH);

  private final String pipeline;
  private final Words words;
  private final Shipped shipped;
  private final Notes notes;

  /** The step that has replaced each of Hive's tables. */
  private final Map<String, Writer> writers = new HashMap<>();

  private record Writer(String step, List<String> partitions) {}

  HiveSteps(String pipeline, Words words, Shipped shipped, Notes notes) {
    this.pipeline = pipeline;
    this.words = words;
    this.shipped = shipped;
    this.notes = notes;
  }

  /** The step's keys. If its script allows none, that is a wrong call with the reason. */
  Map<String, Object> read(FoundAction action, String name) throws IOException {
    Map<String, String> params = new LinkedHashMap<>();
    Map<String, String> samples = new HashMap<>();
    for (String argument : action.arguments()) {
      String key = argument.split("=", 2)[0].strip();
      String value = argument.substring(argument.indexOf('=') + 1);
      params.put(key, words.text(value, false));
      samples.put(key, sample(value));
    }
    boolean inline = !action.field("query").isEmpty();
    String path = inline ? name + ".hql" : words.filled(action.field("script")).split("#", 2)[0];
    String text = inline ? action.field("query") : shipped.content(path);
    // Oozie fills its own parameters into a query that is written in the workflow.
    Script script =
        new Script(
            path, text, key -> samples.getOrDefault(key, inline ? sample("${" + key + "}") : null));
    Script.Outline outline = script.outline();
    script
        .parameters()
        .forEach(key -> params.computeIfAbsent(key, own -> words.text("${" + own + "}", false)));
    params.keySet().retainAll(script.parameters());

    Matcher url = DATABASE.matcher(words.filled(action.field("jdbc-url")));
    String database = url.matches() ? url.group(1).toLowerCase(Locale.ROOT) : "default";
    Map<String, String> tables = new LinkedHashMap<>();
    outline.reads().forEach(table -> tables.put(table, source(qualified(table, database), name)));
    if (!outline.target().isEmpty()) {
      String target = qualified(outline.target(), database);
      if (outline.reads().stream().anyMatch(table -> qualified(table, database).equals(target))) {
        throw new WrongCallException(
            "its script reads the table "
                + target
                + " that it overwrites. A step reads its own past as "
                + name
                + "@-1");
      }
      writers.put(target, new Writer(name, outline.partitions()));
      notes.add(
          "The step %s publishes %s/%s in the warehouse, and no longer fills Hive's table %s. The compiled tables.hql declares it."
              .formatted(name, pipeline, name, target));
    }
    Map<String, Object> step = new LinkedHashMap<>(Map.of("job", "sql"));
    step.put(
        "file",
        shipped.add(
            path.substring(path.lastIndexOf('/') + 1).replaceFirst("^[^.]*$", "$0.hql"), text));
    step.put("table", tables);
    step.put("param", params);
    step.values().removeIf(Map.of()::equals);
    return step;
  }

  /** A value that lets the script be parsed. */
  private String sample(String value) {
    String text = words.text(value, false);
    return Placeholder.replace(text, any -> "").equals(text)
        ? words.filled(value).replaceAll("\\$\\{(\\w+)}", "$1")
        : Placeholder.fill(text, ANY_DAY);
  }

  private String source(String table, String reader) {
    Writer writer = writers.get(table);
    if (writer == null) {
      return "hive:" + table;
    }
    if (writer.partitions().isEmpty()) {
      return writer.step();
    }
    notes.add(
        "The step %s reads only the period being built of %s, whose partition column is now dt. If its script needs earlier ones, widen the range, as in %s@-6..0."
            .formatted(reader, table, writer.step()));
    return writer.step() + "@0..0";
  }

  private static String qualified(String table, String database) {
    return table.contains(".") ? table : database + "." + table;
  }
}
