package io.tenon.cli.init;

import io.tenon.compiler.model.Template;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A path with a day in it, cut into the folder that all days share and the part that varies.
 *
 * @param rest the path below {@code landing}, in which the day has been found
 */
record DatedPath(Path landing, String rest, LocalDate day) {
  /**
   * Year first, with one kind of sign between the parts or none, or as Hive's folders. The groups
   * are 1 the year, 4 the month, 6 the day, and 3 and 5 what stands between.
   */
  private static final Pattern DAY =
      Pattern.compile(
          "(?<!\\d)((?:19|20)\\d\\d)(?=([-_./]?)\\d\\d\\2\\d\\d|/month=\\d\\d/day=)"
              + "(\\D*)(\\d\\d)(\\D*)(\\d\\d)(?!\\d)");

  /**
   * Goes by the last day in the path. Another day, or one in a folder that holds the pipeline too,
   * is only part of a name.
   */
  static Optional<DatedPath> in(Path path, Path pipelineFolder) {
    Path shared = Objects.requireNonNull(path.getParent());
    while (!pipelineFolder.startsWith(shared)) {
      shared = Objects.requireNonNull(shared.getParent());
    }
    String whole = shared.relativize(path).toString();
    List<MatchResult> found = days(whole);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    LocalDate day = date(found.get(found.size() - 1)).orElseThrow();
    int start =
        found.stream()
            .filter(one -> date(one).equals(Optional.of(day)))
            .findFirst()
            .orElseThrow()
            .start();
    int cut = whole.lastIndexOf('/', start) + 1;
    return Optional.of(
        new DatedPath(shared.resolve(whole.substring(0, cut)), whole.substring(cut), day));
  }

  /** The varying part as a pipeline writes it. */
  String template() {
    return replaced(Template.literal(rest), DatedPath::placeholder);
  }

  Path on(LocalDate other) {
    return landing.resolve(
        replaced(
            rest,
            found ->
                String.format(
                    Locale.ROOT,
                    "%04d%s%02d%s%02d",
                    other.getYear(),
                    found.group(3),
                    other.getMonthValue(),
                    found.group(5),
                    other.getDayOfMonth())));
  }

  /** The days for which a path of this form exists, in order. */
  List<LocalDate> landed() throws IOException {
    try (Stream<Path> paths =
        Files.walk(landing, Path.of(rest).getNameCount(), FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .skip(1)
          .flatMap(path -> in(path, landing).filter(other -> on(other.day()).equals(path)).stream())
          .map(DatedPath::day)
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private String replaced(String text, Function<MatchResult, String> by) {
    return DAY.matcher(text)
        .replaceAll(found -> date(found).equals(Optional.of(day)) ? by.apply(found) : "$0");
  }

  private static String placeholder(MatchResult found) {
    if (found.group(3).length() > 1) {
      return "{day:yyyy}/month={day:MM}/day={day:dd}";
    }
    String sign = found.group(3);
    return sign.equals("-") ? "{day}" : "{day:yyyy" + sign + "MM" + sign + "dd}";
  }

  private static List<MatchResult> days(String text) {
    return DAY.matcher(text).results().filter(found -> date(found).isPresent()).toList();
  }

  private static Optional<LocalDate> date(MatchResult found) {
    try {
      return Optional.of(
          LocalDate.parse(found.group(1) + "-" + found.group(4) + "-" + found.group(6)));
    } catch (DateTimeException notADay) {
      return Optional.empty();
    }
  }
}
