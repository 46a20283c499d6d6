package io.tenon.jobs.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.error.WrongCallException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A SQL file cut into statements, with its parameters filled in. Nothing is parsed yet. */
public final class Script {
  /** In UTF-8. */
  public static final int MOST_BYTES_PER_CHARACTER = 3;

  /** The limit on a file's length, also once its parameters are filled in. */
  private static final int MOST_CHARACTERS = 1 << 18;

  private static final int MOST_NESTING = 100;
  private static final Set<String> CURRENT_TIME = Set.of("current_date", "current_timestamp");
  private static final Set<String> CURRENT_TIME_CALLS =
      Set.of("now", "curdate", "localtimestamp", "unix_timestamp");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\s*`?([^=\\s`]+)`?\\s*=(.*)");

  /**
   * One statement, from its first word to its last. It starts at that character of the filled text.
   */
  record Statement(String text, int start) {}

  /**
   * The tables that a script names.
   *
   * @param target the one that it overwrites, or the empty text
   * @param partitions the partition columns to which it gives a fixed value there
   */
  public record Outline(Set<String> reads, String target, List<String> partitions) {}

  /** A {@code SET key=value}. */
  record Setting(String key, String value, int start) {}

  private final List<Statement> statements = new ArrayList<>();
  private final List<Setting> settings = new ArrayList<>();
  private final List<String> jars = new ArrayList<>();
  private final Parameters parameters;
  private final SourceText source;

  /**
   * Reads {@code written}. A mistake is a wrong call that starts with {@code name}.
   *
   * @param values gives a parameter's value, or null if it has none
   */
  public Script(String name, String written, Function<String, @Nullable String> values) {
    requireShort(name, written.length());
    // Some editors put a byte order mark first.
    String text = written.replaceFirst("^\\uFEFF", "");
    SourceText original = new SourceText(name, text);
    parameters = new Parameters(values);
    StringBuilder filled = new StringBuilder();
    int copied = 0;
    for (List<Token> tokens : cut(original)) {
      int start = tokens.get(0).start();
      filled.append(text, copied, start);
      copied = tokens.get(tokens.size() - 1).end();
      BiFunction<Integer, String, WrongCallException> mistake =
          (offset, message) -> original.mistakeAt(start + offset, message);
      filled.append(read(tokens, text.substring(start, copied), filled.length(), mistake));
    }
    source = new SourceText(name, filled.append(text, copied, text.length()).toString());
  }

  /** The names of the parameters that it takes from outside. */
  public Set<String> parameters() {
    return parameters.used();
  }

  /** The paths that {@code ADD JAR} gives. */
  public List<String> jars() {
    return jars;
  }

  /** Whether it asks for the current date or time. */
  public boolean readsCurrentTime() {
    return statements.stream()
        .map(statement -> Token.significant(statement.text()))
        .anyMatch(Script::readsCurrentTime);
  }

  /**
   * Those of the {@code known} tables that it reads. If it reads any other, that is a wrong call.
   */
  public Set<String> tables(Set<String> known) {
    return new LinkedHashSet<>(new Program(this, ZoneOffset.UTC).tables(known).values());
  }

  /** The tables that it names with a database, and that are none of the {@code known} ones. */
  public Set<String> hiveTables(Set<String> known) {
    return new Program(this, ZoneOffset.UTC).hiveTables(known);
  }

  /** If its statements are not those of one job, that is a wrong call. */
  public Outline outline() {
    return new Program(this, ZoneOffset.UTC).outline();
  }

  /** A file's text, which is in UTF-8. */
  public static String decode(String name, byte[] content) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException e) {
      throw new WrongCallException(name + " is not in UTF-8. Save it in that encoding", e);
    }
  }

  /** Refuses a text that has at least so many characters, if that is too many. */
  public static void requireShort(String name, long characters) {
    if (characters > MOST_CHARACTERS) {
      throw new WrongCallException(
          name + " is longer than the limit of " + MOST_CHARACTERS + " characters");
    }
  }

  /** What the user should know of the statements that are passed over. */
  List<String> notes() {
    List<String> keys =
        settings.stream()
            .filter(setting -> !SessionSettings.changesRows(setting))
            .map(Setting::key)
            .filter(key -> key.contains("."))
            .distinct()
            .toList();
    return keys.isEmpty()
        ? List.of()
        : List.of(
            "sql: passed over, since they only tune another engine: SET "
                + String.join(", ", keys));
  }

  /**
   * All that can shape its rows, on one line: no comment, no layout, and no tuning for other
   * engines.
   */
  String canonical() {
    Stream<String> obeyed =
        settings.stream()
            .filter(SessionSettings::changesRows)
            .map(setting -> "set " + setting.key() + "=" + setting.value());
    Stream<String> others =
        statements.stream()
            .map(
                statement ->
                    Token.significant(statement.text()).stream()
                        .map(Token::text)
                        .collect(Collectors.joining(" ")));
    return Stream.concat(obeyed, others).collect(Collectors.joining("; "));
  }

  SourceText source() {
    return source;
  }

  /** The statements other than SET and ADD JAR. */
  List<Statement> statements() {
    return statements;
  }

  List<Setting> settings() {
    return settings;
  }

  /** Files one statement, and gives it as it stands in the filled text. */
  private String read(
      List<Token> tokens,
      String text,
      int start,
      BiFunction<Integer, String, WrongCallException> mistake) {
    String rest = text.substring(tokens.get(0).text().length());
    Matcher assignment = ASSIGNMENT.matcher(rest);
    if (tokens.get(0).is("set") && assignment.matches()) {
      String key = assignment.group(1);
      String value = assignment.group(2).strip();
      Setting setting = new Setting(key, value, start);
      settings.add(
          SessionSettings.changesRows(setting)
              ? new Setting(
                  key,
                  unquoted(
                      parameters.fill(
                          value.matches("['\"].*") ? value : "'" + value + "'",
                          (offset, message) -> mistake.apply(0, message))),
                  start)
              : setting);
      parameters.define(key, value);
      return text;
    }
    if (tokens.get(0).is("add")
        && tokens.size() > 2
        && (tokens.get(1).is("jar") || tokens.get(1).is("jars"))) {
      for (String path :
          StringUtils.split(text.substring(tokens.get(2).start() - tokens.get(0).start()))) {
        jars.add(
            unquoted(
                parameters.fill(
                    "'" + unquoted(path) + "'", (offset, message) -> mistake.apply(0, message))));
      }
      return text;
    }
    String filled = parameters.fill(text, mistake);
    List<Token> words = Token.significant(filled);
    if (words.size() == 4
        && words.get(0).is("set")
        && words.get(1).is("time")
        && words.get(3).isString()) {
      settings.add(new Setting(SessionSettings.ZONE, unquoted(words.get(3).text()), start));
    } else {
      statements.add(new Statement(filled, start));
    }
    return filled;
  }

  private static String unquoted(String value) {
    return StringUtils.strip(value, "'\"");
  }

  /** The words of each statement that has any. */
  private static List<List<Token>> cut(SourceText source) {
    List<List<Token>> all = new ArrayList<>();
    List<Token> open = new ArrayList<>();
    int depth = 0;
    for (Token token : Token.significant(source.text())) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth > MOST_NESTING) {
        throw source.mistakeAt(
            token.start(),
            "brackets are nested deeper than the limit of " + MOST_NESTING + " levels");
      }
      if (!token.is(";")) {
        open.add(token);
      } else if (!open.isEmpty()) {
        all.add(open);
        open = new ArrayList<>();
      }
    }
    if (!open.isEmpty()) {
      all.add(open);
    }
    return all;
  }

  private static boolean readsCurrentTime(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      String word = tokens.get(i).text().replace("`", "").toLowerCase(Locale.ROOT);
      boolean noArguments =
          i + 2 < tokens.size() && tokens.get(i + 1).is("(") && tokens.get(i + 2).is(")");
      if (CURRENT_TIME.contains(word) || (noArguments && CURRENT_TIME_CALLS.contains(word))) {
        return true;
      }
    }
    return false;
  }
}
