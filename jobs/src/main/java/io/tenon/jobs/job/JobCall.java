package io.tenon.jobs.job;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.expr.Clock;
import io.tenon.jobs.expr.UntypedExpressions;
import io.tenon.jobs.table.BlockWriter;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * A job with its words parsed.
 *
 * @param options those that shape the result and differ from their defaults, by name without dashes
 */
public record JobCall(
    String name, TableJob job, Map<String, List<String>> options, List<JobInput> inputs) {
  /** Fills {@code job}, which must be new, from the words that follow its name. */
  public static JobCall parse(TableJob job, List<String> arguments) {
    // It would warn of a lone quote in NAME=VALUE, which is text like any other.
    CommandLine.tracer().setLevel(CommandLine.TraceLevel.OFF);
    CommandLine command =
        new CommandLine(job)
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .setAllowOptionsAsOptionParameters(true)
            .setEndOfOptionsDelimiter("\0")
            .setCaseInsensitiveEnumValuesAllowed(true);
    try {
      command.parseArgs(tidy(arguments, command));
    } catch (ParameterException e) {
      throw UsageErrors.explain(e, arguments, "");
    }
    Map<String, List<String>> options = new TreeMap<>();
    List<JobInput> inputs = new ArrayList<>();
    for (OptionSpec option : command.getCommandSpec().options()) {
      String flag = option.longestName().replaceFirst("^-+", "");
      Object value = option.getValue();
      Input input = annotation(option, Input.class);
      if (input != null) {

        paths(flag, option)
            .forEach(
                (name, path) -> inputs.add(JobInput.of(name, input.value(), path, job.output())));
      } else if (isRecorded(option)) {
        boolean plain =
            value instanceof Enum<?> || value instanceof Number || value instanceof Boolean;
        options.put(
            flag, plain ? List.of(String.valueOf(value)) : List.copyOf(option.stringValues()));
      }
    }
    inputs.sort(Comparator.comparing(JobInput::flag));
    OutputOptions output = job.output();
    output.codec = BlockWriter.codecLabel(output.codec);
    output.zone.own(); // Refuses an unknown zone.
    ResultLayout.checkFlags(job);
    if (output.reducers != null && output.reducers < 1) {
      throw WrongCallException.ofFlag("--reducers", " must be at least 1, not " + output.reducers);
    }
    return new JobCall(
        command.getCommandName(), job, Collections.unmodifiableMap(options), List.copyOf(inputs));
  }

  /** This call as a manifest records it. See {@link TableJob#complete}. */
  public JobCall completed(Configuration configuration) throws IOException {
    JobCall whole = job.complete(this, configuration);
    List<JobInput> filtered = new ArrayList<>(whole.inputs);
    filtered.replaceAll(
        input ->
            input.form() == Input.Form.TABLE || input.form() == Input.Form.TEXT
                ? input.withFilter(job.partitionFilter(input.flag()))
                : input);
    return new JobCall(name, job, whole.options, List.copyOf(filtered));
  }

  /** The input that the option {@code flag} names, if it was given. */
  public Optional<JobInput> input(String flag) {
    return inputs.stream().filter(input -> input.flag().equals(flag)).findFirst();
  }

  /**
   * Whether the rows or the checks depend on the zone, for inputs of these schemas. Where only data
   * can tell the types, whether they could. Flags that do not suit the schemas are a wrong call.
   */
  public boolean readsClock(InputSchemas schemas) throws IOException {
    Clock clock = job.output().zone.unreadClock();
    Optional<Schema> result = job.check(schemas);
    return clock.wasRead()
        || StagedChecks.readClock(this, result.orElse(null))
        || (result.isEmpty() && untypedRowsMayReadClock());
  }

  /** Whether it runs SQL or calls one of SQL's functions, for which a cluster needs SQL's jar. */
  public boolean needsSqlJar() {
    return job.usesSql()
        || job.checks().borrowFunctions()
        || options.getOrDefault("select", List.of()).stream()
            .anyMatch(UntypedExpressions::selectBorrows)
        || Stream.of("where", "deleted-when")
            .flatMap(flag -> options.getOrDefault(flag, List.of()).stream())
            .anyMatch(UntypedExpressions::conditionBorrows);
  }

  private boolean untypedRowsMayReadClock() {
    return options.getOrDefault("where", List.of()).stream()
            .anyMatch(where -> UntypedExpressions.conditionMayReadClock(where, "--where"))
        || options.getOrDefault("select", List.of()).stream()
            .anyMatch(UntypedExpressions::selectMayReadClock);
  }

  /** This call, with a change to the input that the option {@code flag} names. */
  public JobCall withInput(String flag, UnaryOperator<JobInput> change) {

    return withInputs(input -> input.flag().equals(flag) ? change.apply(input) : input);
  }

  public JobCall withInputs(UnaryOperator<JobInput> change) {
    return new JobCall(name, job, options, inputs.stream().map(change).toList());
  }

  /**
   * Drops the empty words that are no flag's value, which is what Oozie makes of an optional
   * argument. Any word can be a value, {@code -Delay} and {@code --} too, except another flag.
   */
  private static String[] tidy(List<String> arguments, CommandLine command) {
    Map<String, OptionSpec> flags = command.getCommandSpec().optionsMap();
    List<String> words = new ArrayList<>();
    String wanting = null;
    for (String word : arguments) {
      OptionSpec option = flags.get(word);
      if (wanting != null && option != null) {
        throw new WrongCallException(
            command.getCommandName()
                + ": "
                + wanting
                + " needs a value, and is followed by "
                + word);
      }
      if (wanting != null || !word.isEmpty()) {
        words.add(word);
      }
      wanting = option != null && option.arity().min() > 0 ? word : null;
    }
    return words.toArray(String[]::new);
  }

  /**
   * The inputs that an option gives. One that repeats gives each as {@code flag.NAME}, or by its
   * number.
   */
  private static Map<String, String> paths(String flag, OptionSpec option) {
    Object value = option.getValue();
    Map<String, String> paths = new TreeMap<>();
    if (value instanceof Map<?, ?> named) {
      Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      for (String given : option.originalStringValues()) {
        String name = given.split("=", 2)[0];
        if (!name.matches("[\\w-]+(\\.[\\w-]+)*") || !seen.add(name)) {
          throw WrongCallException.ofFlag(
              "--" + flag,
              ": '"
                  + name
                  + (seen.contains(name)
                      ? "' is given twice."
                      : "' cannot be a name. Use letters, digits, _, - and dots."));
        }
      }
      named.forEach((name, path) -> paths.put(flag + "." + name, path.toString()));
    } else if (value instanceof List<?> several) {
      several.forEach(path -> paths.put(flag + "." + (paths.size() + 1), path.toString()));
    } else if (!option.stringValues().isEmpty()) {
      paths.put(flag, String.valueOf(value));
    }
    return paths;
  }

  private static boolean isRecorded(OptionSpec option) {
    if (option.stringValues().isEmpty()
        || option.usageHelp()
        || annotation(option, Unrecorded.class) != null) {
      return false;
    }
    DefaultSetBy other = annotation(option, DefaultSetBy.class);
    if (other != null && isRecorded(option.command().findOption(other.value()))) {
      return true;
    }
    // A list is filled in place, and so always equals its initial value.
    return option.isMultiValue() || !Objects.equals(option.getValue(), option.initialValue());
  }

  private static <T extends Annotation> @Nullable T annotation(OptionSpec option, Class<T> type) {
    return option.userObject() instanceof Field field ? field.getAnnotation(type) : null;
  }
}
