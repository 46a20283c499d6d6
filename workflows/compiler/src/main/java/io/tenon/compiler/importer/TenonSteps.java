package io.tenon.compiler.importer;

import io.tenon.compiler.model.JobKeys;
import io.tenon.compiler.oozie.SourceNotes;
import io.tenon.jobs.Jobs;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.job.Input;
import io.tenon.jobs.step.StepCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the actions that call Tenon's jar into steps. */
final class TenonSteps {
  /** A step's folder, and how many periods back. */
  private static final Pattern TABLE =
      Pattern.compile(
          "\\{warehouse}/([\\w-]+)/([\\w-]+)(?:/dt=\\{[a-z]+(-\\d+)?(?::yyyy-MM-dd)?}(?:/hr=\\{hour(?:-\\d+)?:HH})?)?");

  /** The first glob of a path and all after it, or else its file's name. */
  private static final Pattern BELOW_FOLDER =
      Pattern.compile("/[^/]*[*?\\[].*$|/[^/]*\\.[A-Za-z][A-Za-z0-9]*$|/$");

  /** Flags that a pipeline adds by itself. */
  private static final Set<String> SUPPLIED =
      Set.of("out", "day", "from", "to", "timeline", "run-at");

  /** For some of those, the workflow's property that has the same value. */
  private static final Map<String, String> FROM_THE_SCHEDULE =
      Map.of(
          "day",
          StepCall.DAY,
          "from",
          StepCall.FIRST_DAY,
          "to",
          StepCall.DAY,
          "run-at",
          SourceNotes.RUN_AT);

  /** The other pipelines that steps read, by their name in {@code uses}. */
  final Map<String, String> uses = new LinkedHashMap<>();

  private final String pipeline;
  private final Map<String, String> shared;
  private final Words words;
  private final Shipped shipped;
  private final Notes notes;

  /** The steps that were made by hand, by the folder that they wrote. */
  private final Map<String, String> writers = new HashMap<>();

  private record Flag(String key, String word) {}

  TenonSteps(
      String pipeline, Map<String, String> shared, Words words, Shipped shipped, Notes notes) {
    this.pipeline = pipeline;
    this.shared = shared;
    this.words = words;
    this.shipped = shipped;
    this.notes = notes;
  }

  /** The name that its output has in the warehouse, which a copy of an action has changed. */
  String wantedName(FoundAction action) {
    Matcher table = TABLE.matcher(output(action));
    return table.matches() && table.group(1).equals(pipeline)
        ? table.group(2)
        : action.properties().getOrDefault(StepCall.STEP, action.name());
  }

  /** The step's keys. If it cannot be a step, that is a wrong call with the reason. */
  Map<String, Object> read(FoundAction action, String name) throws IOException {
    JobKeys keys = keys(action);
    Map<String, Object> step = new LinkedHashMap<>(Map.of("job", action.arguments().get(0)));
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Flag flag : flags(action)) {
      if (keys.all().contains(flag.key())) {
        List<String> earlier = values.computeIfAbsent(flag.key(), key -> new ArrayList<>());
        earlier.add(
            keys.form(flag.key()).isPresent()
                ? input(action, keys, flag, earlier.size(), step)
                : words.text(flag.word(), false));
      } else if (!flag.key().equals("out") && !isAsCompiled(action, flag)) {
        notes.leftOut(
            "The flag --" + flag.key() + " of " + name,
            "it is for the pipeline or its run to give");
      }
    }
    Map<String, Object> last = new LinkedHashMap<>(step);
    step.keySet().retainAll(Set.of("job"));
    values.forEach((key, given) -> put(step, keys, key, given));
    step.putAll(last);
    Optional.ofNullable(action.properties().get(StepCall.KEEP))
        .ifPresent(periods -> step.put("keep", periods));
    String output = output(action);
    if (!output.matches("\\{warehouse}/" + pipeline + "/" + name + "(/.*)?")) {
      writers.put(output, name);
      notes.add(
          "The step "
              + name
              + " wrote "
              + output
              + ". It now publishes "
              + pipeline
              + "/"
              + name
              + " in the warehouse.");
    }
    return step;
  }

  /** Whether the pipeline will give this flag again, with the same value. */
  private boolean isAsCompiled(FoundAction action, Flag flag) {
    String property = FROM_THE_SCHEDULE.get(flag.key());
    return action.properties().containsKey(StepCall.STEP)
        && (flag.key().equals("timeline")
            || (property != null
                && words
                    .text(flag.word(), false)
                    .equals(words.text(shared.getOrDefault(property, "00:00"), false))));
  }

  private static void put(Map<String, Object> step, JobKeys keys, String key, List<String> given) {
    if (keys.takesPairs(key)) {
      Map<String, Object> pairs = new LinkedHashMap<>();
      given.stream()
          .map(pair -> pair.split("=", 2))
          .forEach(pair -> pairs.put(pair[0], pair[pair.length - 1]));
      // A query finds these by their names.
      pairs
          .entrySet()
          .removeIf(
              pair ->
                  key.equals("table")
                      && List.of(pair.getKey(), "hive:" + pair.getKey()).contains(pair.getValue()));
      if (!pairs.isEmpty()) {
        step.put(key, pairs);
      }
    } else if (given.size() == 1 || keys.repeats(key)) {
      step.put(key, given.size() == 1 ? given.get(0) : given);
    } else {
      throw new WrongCallException("it gives --" + key + " twice");
    }
  }

  /**
   * An input as a pipeline names it. Its ready flag and its first columns go into the {@code step}.
   */
  private String input(
      FoundAction action, JobKeys keys, Flag flag, int before, Map<String, Object> step)
      throws IOException {
    Input.Form form = keys.form(flag.key()).orElseThrow();
    String pairName =
        keys.takesPairs(flag.key()) ? words.text(flag.word(), false).split("=", 2)[0] : "";
    String id =
        flag.key()
            + (!pairName.isEmpty()
                ? "." + pairName
                : keys.repeats(flag.key()) ? "." + (before + 1) : "");
    Map<String, String> properties = action.properties();
    String periods = properties.get(StepCall.PERIODS + id);
    boolean namesPeriods = periods != null || form == Input.Form.DATED_TABLES;
    String prefix = pairName.isEmpty() ? "" : pairName + "=";
    String path = words.text(flag.word(), namesPeriods);
    path = path.substring(Math.min(path.length(), prefix.length()));
    if (form == Input.Form.SCHEMA || form == Input.Form.QUERY) {
      return file(path);
    }
    String columns =
        properties.getOrDefault(
            StepCall.COLUMNS + id, properties.getOrDefault(StepCall.EARLIER + id, ""));
    if (columns.contains("${application}/")) {
      step.put("starts-as", file(words.text(columns, false).replaceFirst("^\\d+,", "")));
    }
    String landed = properties.get(StepCall.READY + id);
    if (landed != null) {
      ready(path, words.text(landed, namesPeriods)).ifPresent(name -> step.put("ready", name));
    }
    Matcher table = TABLE.matcher(path);
    if (!table.matches()) {
      return prefix + writers.getOrDefault(path, path);
    }
    String window =
        periods != null
            ? periods.split(" of ", 2)[0]
            : Optional.ofNullable(table.group(3)).orElse("0");
    return prefix
        + alias(table.group(1))
        + table.group(2)
        + (window.equals("0") ? "" : "@" + window);
  }

  private String file(String path) throws IOException {
    return path.contains(":/") ? path : shipped.take(path.replace(Words.APPLICATION + "/", ""));
  }

  private static Optional<String> ready(String path, String flag) {
    String folder = BELOW_FOLDER.matcher(path).replaceFirst("");
    if (flag.equals(folder) || flag.equals(path)) {
      return Optional.of("none");
    }
    String name =
        flag.substring(
            flag.startsWith(folder + "/") ? folder.length() + 1 : flag.lastIndexOf('/') + 1);
    return Optional.of(name).filter(own -> !own.equals("_SUCCESS"));
  }

  /** What comes before the name of a step of that pipeline. */
  private String alias(String owner) {
    if (owner.equals(pipeline)) {
      return "";
    }
    String[] use =
        words
            .text(shared.getOrDefault(SourceNotes.USES + owner, owner + "=../" + owner), true)
            .split("=", 2);
    uses.put(use[0], use[use.length - 1]);
    return use[0] + ":";
  }

  private String output(FoundAction action) {
    return flags(action).stream()
        .filter(flag -> flag.key().equals("out"))
        .map(flag -> words.text(flag.word(), false))
        .findFirst()
        .orElse("nothing");
  }

  private static JobKeys keys(FoundAction action) {
    String job = action.arguments().stream().findFirst().orElse("");
    if (!Jobs.names().contains(job)) {
      throw new WrongCallException("its first argument, '" + job + "', is no job");
    }
    return new JobKeys(job);
  }

  /** A flag may have its value in the same word, and either may be marked for expansion. */
  private static List<Flag> flags(FoundAction action) {
    JobKeys keys = keys(action);
    List<Flag> flags = new ArrayList<>();
    for (Iterator<String> rest = action.arguments().listIterator(1); rest.hasNext(); ) {
      String word = rest.next();
      Matcher flag =
          Pattern.compile("(?s)(expand:)?(?:(--[\\w-]+)(?:=(.*))?|(-D)=?(.+)?)").matcher(word);
      if (!flag.matches()) {
        throw new WrongCallException("its argument '" + word + "' follows no flag");
      }
      String key = JobKeys.key(flag.group(2) != null ? flag.group(2) : flag.group(4));
      String attached = flag.group(2) != null ? flag.group(3) : flag.group(5);
      boolean isSwitch =
          keys.all().contains(key)
              ? keys.isSwitch(key)
              : key.matches("force|explain|allow-vanished");
      if (!keys.all().contains(key) && !SUPPLIED.contains(key) && !isSwitch) {
        throw new WrongCallException("its job has no flag --" + key);
      }
      if (attached == null && !isSwitch && !rest.hasNext()) {
        throw new WrongCallException("its flag --" + key + " has no value");
      }
      flags.add(
          new Flag(
              key,
              attached != null
                  ? Objects.toString(flag.group(1), "") + attached
                  : isSwitch ? "true" : rest.next()));
    }
    return flags;
  }
}
