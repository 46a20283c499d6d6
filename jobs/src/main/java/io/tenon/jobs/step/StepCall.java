package io.tenon.jobs.step;

import io.tenon.jobs.Jobs;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.job.Input;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.JobInput;
import io.tenon.jobs.job.OutputOptions;
import io.tenon.jobs.job.Range;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Placeholder;
import io.tenon.jobs.period.Selection;
import io.tenon.jobs.period.Timeline;
import io.tenon.jobs.period.Window;
import io.tenon.jobs.table.PeriodColumns;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/**
 * A job's words, with what a pipeline adds to them. In a workflow the additions are properties of
 * the action, so that its arguments stay those of the {@code tenon} command.
 */
public final class StepCall {
  public static final String PIPELINE = "tenon.pipeline";

  /** The period to build, of whatever grain. */
  public static final String DAY = "tenon.day";

  /** The pipeline's grain, if that is not the day. */
  public static final String EVERY = "tenon.every";

  /** The zone in which hours are named, if that is not the pipeline's. */
  public static final String HOURS = "tenon.hours";

  public static final String FIRST_DAY = "tenon.first-day";

  /** {@code true}, or the names of the steps that run even if they are up to date. */
  public static final String FORCE = "tenon.force";

  /** If {@code true}, a change in an undated input alone does not rebuild a day's step. */
  public static final String BACKFILL = "tenon.backfill";

  /** If {@code true}, a step whose input has lost files is rebuilt from those that are left. */
  public static final String ALLOW_VANISHED = "tenon.allow-vanished";

  /** The pipeline's time zone, for the steps that name none. */
  public static final String TIMEZONE = "tenon.timezone";

  /** The command that reruns a day of this pipeline once {@code --day} is added, for messages. */
  public static final String RERUN = "tenon.rerun";

  public static final String STEP = "tenon.step";

  /** {@code true} for a step that no day owns. */
  public static final String UNDATED = "tenon.step.undated";

  /** The flags of a dated step whose inputs are the same for every day. */
  public static final String UNDATED_INPUTS = "tenon.step.undated-inputs";

  /** The flags whose input is a history, of which a day depends on the inputs up to that day. */
  public static final String HISTORY_INPUTS = "tenon.step.history-inputs";

  /** The digests by which manifests with no edition know the undated steps upstream. */
  public static final String LINEAGE = "tenon.step.lineage";

  /**
   * Before a flag's name: the path that exists once that input is ready. For a history's input it
   * holds {@code {day}}.
   */
  public static final String READY = "tenon.step.ready.";

  /**
   * Before a flag's name: how many days back that input lies, a comma, and the table or schema file
   * whose columns it has before the first day.
   */
  public static final String EARLIER = "tenon.step.earlier.";

  /**
   * Before a flag's name: the {@link Selection} of periods that it reads, if that is a range or is
   * of another pipeline. Its path then holds placeholders.
   */
  public static final String PERIODS = "tenon.step.periods.";

  /**
   * Before the name of such a flag: a schema, or its file or table, for when it reads no period.
   */
  public static final String COLUMNS = "tenon.step.columns.";

  /** The flags whose input is a step of another pipeline. */
  public static final String USED_INPUTS = "tenon.step.used-inputs";

  /** How many periods the step keeps, if not all. */
  public static final String KEEP = "tenon.step.keep";

  /**
   * {@code true} for a step that a later period of a backfill waits for, or the alarm watches. See
   * {@link Settled}.
   */
  public static final String SETTLES = "tenon.step.settles";

  private static final String PREFIX = "tenon.";
  private static final Pattern PERIOD_FOLDER = Pattern.compile("/dt=[^/]*(/hr=[^/]*)?$");

  /** The periods that one input takes from a step's folder, {@code table}. */
  record TableRead(String flag, String table, Selection selection) {}

  private final List<String> words;
  private final Map<String, String> settings = new TreeMap<>();
  private final Timeline timeline;
  private final Period period;

  /** Words and settings may be in the form of {@link StepWords}. */
  public StepCall(List<String> words, Map<String, String> settings) {
    Grain grain =
        Grain.named(settings.getOrDefault(EVERY, "day"))
            .orElseThrow(() -> new WrongCallException(EVERY + " is hour, day, week or month."));
    Period named = parse(settings, DAY, grain);
    period = named;
    String zone = settings.getOrDefault(TIMEZONE, "UTC");
    timeline =
        new Timeline(
            grain,
            ZoneId.of(zone),
            ZoneId.of(settings.getOrDefault(HOURS, zone)),
            settings.containsKey(FIRST_DAY)
                ? parse(settings, FIRST_DAY, Grain.DAY).day()
                : LocalDate.ofEpochDay(0));
    this.words = words;
    settings.forEach((name, value) -> this.settings.put(name, StepWords.expand(value, named)));
  }

  /** Whether {@code configuration} is that of an action which Tenon generated. */
  public static boolean isConfigured(Configuration configuration) {
    return configuration.get(STEP) != null;
  }

  public static StepCall of(List<String> words, Configuration configuration) {
    return new StepCall(words, settingsIn(configuration));
  }

  static Map<String, String> settingsIn(Configuration configuration) {
    Map<String, String> settings = new TreeMap<>();
    configuration
        .getPropsWithPrefix(PREFIX)
        .forEach((name, value) -> settings.put(PREFIX + name, value));
    return settings;
  }

  /** The job, reading an empty table where all its periods lie before the first. */
  JobCall job(Configuration configuration) throws IOException {
    JobCall call = recorded().completed(configuration);
    for (Map.Entry<String, String> input : inputsBeforeFirst().entrySet()) {
      Optional<Selection> selection = selection(input.getKey());
      Grain grain = selection.map(read -> read.source().grain()).orElse(timeline.grain());
      Schema own =
          EmptyTables.schema(
              configuration, input.getValue(), grain, call.job().output().ignore.globs);
      Schema schema =
          selection.filter(Selection::isRange).isPresent()
              ? PeriodColumns.addedTo(own, grain, 0)
              : own;
      call = call.withInput(input.getKey(), earlier -> earlier.emptied(schema));
    }
    return call;
  }

  /** The job as far as its words tell. This opens no file, and cannot be run. */
  public JobCall recorded() {
    JobCall call = Jobs.parse(words.stream().map(word -> StepWords.expand(word, period)).toList());
    OutputOptions output = call.job().output();
    output.force = isForced();
    output.allowVanished |= isSet(ALLOW_VANISHED);
    output.zone.inherit(timeline.zone());
    return call.withInputs(this::placed);
  }

  /** An input as its word names it, with what the pipeline adds. */
  public JobInput placed(JobInput input) {
    String flag = input.flag();
    String ready = settings.get(READY + flag);
    if (inputsBeforeFirst().containsKey(flag)) {
      return input.emptied(Schema.create(Schema.Type.NULL));
    }
    Optional<Selection> selection = selection(flag);
    if (selection.isPresent()) {
      List<Period> periods = selection.get().periods(period);
      String last = Placeholder.fill(input.path(), periods.get(periods.size() - 1));
      return selection.get().isRange()
          ? input.over(new Range(input.path(), ready, periods))
          : input.at(last).withReadyFlag(last);
    }
    if (settings.containsKey(EARLIER + flag) || isUsed(flag)) {
      return input.withReadyFlag(input.path());
    }
    // A workflow that names only this day's flag says nothing of a history's other days.
    return ready == null || (input.form() == Input.Form.DATED_TABLES && !ready.contains("{day"))
        ? input
        : input.withReadyFlag(ready);
  }

  /** The inputs of {@code call} that are periods of steps. */
  List<TableRead> tablesRead(JobCall call) {
    List<TableRead> reads = new ArrayList<>();
    for (JobInput input : call.inputs()) {
      Range range = input.range();
      Matcher folder = PERIOD_FOLDER.matcher(range == null ? input.path() : range.path());
      if (isStepTable(call, input) && folder.find()) {
        Selection own = new Selection(timeline, Window.back(periodsBack(input.flag())), timeline);
        reads.add(
            new TableRead(
                input.flag(), folder.replaceFirst(""), selection(input.flag()).orElse(own)));
      }
    }
    return reads;
  }

  boolean isStepTable(JobCall call, JobInput input) {
    return isUsed(input.flag())
        || input.path().startsWith(warehouse(call) + "/" + pipeline() + "/");
  }

  String warehouse(JobCall call) {
    String out = call.job().output().out;
    return out.substring(0, Math.max(0, out.lastIndexOf("/" + pipeline() + "/" + step())));
  }

  /** The step's own folder. */
  String table(JobCall call) {
    return warehouse(call) + "/" + pipeline() + "/" + step();
  }

  boolean isUsed(String flag) {
    return list(USED_INPUTS).contains(flag);
  }

  boolean usesOthers() {
    return settings.containsKey(USED_INPUTS);
  }

  boolean settles() {
    return isSet(SETTLES);
  }

  OptionalInt keep() {
    return list(KEEP).stream().mapToInt(Integer::parseInt).findFirst();
  }

  boolean isHistoryInput(String flag) {
    return list(HISTORY_INPUTS).contains(flag);
  }

  List<String> lineages() {
    return list(LINEAGE);
  }

  boolean isUndatedInput(String flag) {
    return !isDated() || list(UNDATED_INPUTS).contains(flag);
  }

  String pipeline() {
    return settings.getOrDefault(PIPELINE, "");
  }

  String step() {
    return settings.getOrDefault(STEP, "");
  }

  Period period() {
    return period;
  }

  Timeline timeline() {
    return timeline;
  }

  /** The day as of which a history is read: the last that has ended when the period does. */
  LocalDate day() {
    return timeline.as(Grain.DAY).lastEnded(timeline.end(period)).day();
  }

  boolean isDated() {
    return !isSet(UNDATED);
  }

  boolean isBackfill() {
    return isSet(BACKFILL);
  }

  /** The days of a backfill share an undated step, so none of them forces it. */
  private boolean isForced() {
    return (isSet(FORCE) || list(FORCE).contains(step())) && (isDated() || !isBackfill());
  }

  Optional<String> rerunCommand() {
    return Optional.ofNullable(settings.get(RERUN)).map(command -> command + " --day " + period);
  }

  private Optional<Selection> selection(String flag) {
    return Optional.ofNullable(settings.get(PERIODS + flag))
        .map(text -> Selection.parse(timeline, text));
  }

  private int periodsBack(String flag) {
    return Integer.parseInt(settings.getOrDefault(EARLIER + flag, "0").split(",", 2)[0]);
  }

  /** The inputs that lie wholly before the first period, each with where its schema is. */
  private Map<String, String> inputsBeforeFirst() {
    Map<String, String> before = new TreeMap<>();
    under(EARLIER)
        .forEach(
            (flag, value) -> {
              if (period.plus(-periodsBack(flag)).isBefore(timeline.first())) {
                before.put(flag, value.split(",", 2)[1]);
              }
            });
    under(COLUMNS)
        .forEach(
            (flag, value) -> {
              Selection selection = selection(flag).orElseThrow();
              if (selection.last(period).isBefore(selection.source().first())) {
                before.put(flag, value);
              }
            });
    return before;
  }

  private Map<String, String> under(String prefix) {
    Map<String, String> found = new TreeMap<>();
    settings.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), value);
          }
        });
    return found;
  }

  private boolean isSet(String name) {
    return Boolean.parseBoolean(settings.get(name));
  }

  private List<String> list(String name) {
    String items = settings.get(name);
    return items == null
        ? List.of()
        : Stream.of(items.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
  }

  private static Period parse(Map<String, String> settings, String name, Grain grain) {
    String text = settings.getOrDefault(name, "");
    try {
      return Period.parse(grain, text.strip());
    } catch (DateTimeException e) {
      throw new WrongCallException(
          "'%s' is not %s. Give %s in the form %s."
              .formatted(
                  text, grain.one(), name, new Period(grain, LocalDateTime.of(2024, 1, 31, 7, 0))),
          e);
    }
  }
}
