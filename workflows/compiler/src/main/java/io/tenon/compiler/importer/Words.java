package io.tenon.compiler.importer;

import io.tenon.compiler.model.Template;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.step.StepWords;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns an action's texts into a pipeline file's, and gathers the params that they use. */
final class Words {
  /** What {@code ${application}} becomes. */
  static final String APPLICATION = "{application}";

  private static final String FOLDER = Template.Root.PIPELINE_FOLDER;
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{'([$#])'}|\\$\\{([^}]*)}");
  private static final Pattern PERIOD =
      Pattern.compile("\\{(hour|day|week|month)(-\\d+)?(:[^{}]*)?}");

  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> dated;

  /** Whether paths were relative to the pipeline, and no cluster has been named for them. */
  private final boolean unplaced;

  Words(String pipeline, Map<String, String> parameters, Map<String, String> dated) {
    values.putAll(parameters);
    this.dated = dated;
    unplaced =
        values.getOrDefault(FOLDER, "/tenon/data/" + pipeline).equals("/tenon/data/" + pipeline);
  }

  /**
   * As a pipeline file writes {@code word}. An expression that only Oozie can evaluate is a wrong
   * call.
   *
   * @param namesPeriods whether the step itself fills in placeholders that are written as text
   */
  String text(String word, boolean namesPeriods) {
    boolean marked = word.startsWith(StepWords.MARK);
    UnaryOperator<String> literal =
        text -> {
          String plain = marked ? decode(text) : text;
          return namesPeriods
              ? around(PERIOD, plain, Template::literal, Matcher::group)
              : Template.literal(plain);
        };
    UnaryOperator<String> between =
        text ->
            marked
                ? around(PERIOD, text, literal, found -> decode(found.group()))
                : literal.apply(text);
    String body =
        word.substring(marked ? StepWords.MARK.length() : 0)
            .replaceFirst("^\\$\\{nameNode}(?=/|\\$)", "");
    // An escaped dollar sign belongs to the text after it, which would otherwise look like a param.
    String text =
        around(
            EXPRESSION,
            body,
            between,
            found -> found.group(1) != null ? "\0" + found.group(1) : variable(found));
    text = text.replaceAll("\0\\$\\{(\\{[^{}]*})}", "\\$$1").replace("\0", "");
    return unplaced
        ? text.replaceAll("(^|=)\\{" + FOLDER + "}/(?=.*[/.])", "$1")
            .replace("{" + FOLDER + "}", ".")
        : text;
  }

  /** The params that a pipeline's {@code text} uses, each with its value or the empty text. */
  Map<String, String> paramsIn(String text, Notes notes) {
    Map<String, String> params = new TreeMap<>();
    Matcher used = Pattern.compile("\\{\\{[^{}]*}}|(?<!\\$)\\{([A-Za-z]\\w*)}").matcher(text);
    while (used.find()) {
      String name = used.group(1);
      if (name != null
          && (!PERIOD.matcher(used.group()).matches()
              || (values.containsKey(name) && !name.equals("day") && !dated.containsKey(name)))) {
        params.put(name, value(name, notes));
      }
    }
    return params;
  }

  /** A text with no placeholder in it, or with those that have no value as they were written. */
  String filled(String word) {
    return Variables.fill(word, values);
  }

  private String value(String name, Notes notes) {
    Map<String, String> others = new HashMap<>(values);
    others.put("nameNode", "");
    if (unplaced) {
      others.put(FOLDER, "\0");
    }
    String value = Variables.fill("${" + name + "}", others);
    if (value.contains("${") || value.isEmpty()) {
      notes.add(
          "The param '"
              + name
              + "' needs a value: the files give it "
              + (values.containsKey(name)
                  ? "as '" + values.get(name) + "', which a pipeline cannot say."
                  : "none."));
      return "";
    }
    return Template.literal(value.replace("\0/", "").replace("\0", "."));
  }

  private String variable(Matcher found) {
    String name = found.group(2).strip();
    if (!name.matches("[A-Za-z]\\w*")) {
      throw new WrongCallException("only Oozie can evaluate " + found.group());
    }
    // No param may be called day.
    if (name.equals("day")
        && !dated.containsKey(name)
        && values.getOrDefault(name, "").contains("${")) {
      throw new WrongCallException(
          "its day is " + values.get(name) + ", which a pipeline cannot say");
    }
    return dated.getOrDefault(name, "{" + name + "}");
  }

  private static String decode(String text) {
    try {
      return StepWords.decode(text);
    } catch (IllegalArgumentException e) {
      throw new WrongCallException("'" + text + "' is not percent-encoded", e);
    }
  }

  private static String around(
      Pattern pattern,
      String text,
      UnaryOperator<String> others,
      Function<Matcher, String> matches) {
    StringBuilder result = new StringBuilder();
    Matcher found = pattern.matcher(text);
    int end = 0;
    while (found.find()) {
      result.append(others.apply(text.substring(end, found.start()))).append(matches.apply(found));
      end = found.end();
    }
    return result.append(others.apply(text.substring(end))).toString();
  }
}
